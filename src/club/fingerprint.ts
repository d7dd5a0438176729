import { createHash } from "node:crypto";

/** The hash of a Discord id, which players/departures.ts keeps for a while after a deletion. */
export function fingerprintOf(userId: string): string {
  return createHash("sha256").update(`kalah ${userId}`).digest("hex");
}
