import { eq } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { tournamentNotices, tournaments } from "../../db/schema.js";
import { newId } from "../club.js";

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
  const queued = { occasion: newId(), queuedAt: now };
  const { tournamentId, playerId } = tournamentNotices;
  await tx
    .insert(tournamentNotices)
    .values(playerIds.map((each) => ({ tournamentId: id, playerId: each, kind, ...queued })))
    .onConflictDoUpdate({ target: [tournamentId, playerId, tournamentNotices.kind], set: queued });
  await tx.update(tournaments).set({ noticeAt: now }).where(eq(tournaments.id, id));
}
