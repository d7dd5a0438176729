import { eq } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { tournamentNotices, tournaments } from "../../db/schema.js";
import { newId } from "../club.js";
import type { Tournament } from "./record.js";

export type NoticeKind = (typeof tournamentNotices.$inferSelect)["kind"];

/** The caller has locked the tournament. */
export async function notify(
  tx: Db,
  id: string,
  kind: NoticeKind,
  playerIds: readonly string[],
  now: number,
): Promise<void> {
  if (playerIds.length === 0) return;
  const queued = { occasion: newId(), queuedAt: now, direct: false, retryAt: null };
  const { tournamentId, playerId } = tournamentNotices;
  await tx
    .insert(tournamentNotices)
    .values(playerIds.map((each) => ({ tournamentId: id, playerId: each, kind, ...queued })))
    .onConflictDoUpdate({ target: [tournamentId, playerId, tournamentNotices.kind], set: queued });
  await tx.update(tournaments).set({ noticeAt: now }).where(eq(tournaments.id, id));
}

/** Tells everybody who has not left, and `others`. Whoever made the change, `byId`, knows of it. */
export function notifyEntrants(
  tx: Db,
  { id, entrants }: Tournament,
  kind: NoticeKind,
  now: number,
  byId: string | null = null,
  others: readonly string[] = [],
): Promise<void> {
  const staying = entrants.filter(({ status }) => status !== "withdrawn" && status !== "removed");
  const playerIds = new Set([...staying.map(({ playerId }) => playerId), ...others]);
  if (byId !== null) playerIds.delete(byId);
  return notify(tx, id, kind, [...playerIds], now);
}
