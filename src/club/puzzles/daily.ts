import { and, eq } from "drizzle-orm";
import { servers } from "../../db/schema.js";
import { type Club, DAY, inTransaction } from "../club.js";
import type { Claim } from "../jobs/job.js";
import { recordTrouble } from "../servers/troubles.js";

/** The coming midnight, in UTC. */
export function nextPuzzleAt(now: number): number {
  return (Math.floor(now / DAY) + 1) * DAY;
}

/** Turns the daily puzzle off and tells the server's managers, unless one has picked a channel since the claim. */
export async function puzzleRefused(
  club: Club,
  { id, until }: Claim,
  { channelId, code }: { channelId: string; code: number },
): Promise<void> {
  await inTransaction(club, async (club, tx) => {
    const [server] = await tx
      .update(servers)
      .set({ puzzleChannelId: null, puzzleAt: null })
      .where(and(eq(servers.id, id), eq(servers.puzzleAt, until)))
      .returning({ id: servers.id });
    if (server) await recordTrouble(club, { serverId: server.id, channelId }, "puzzle", code);
  });
}
