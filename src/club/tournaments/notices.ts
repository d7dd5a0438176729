import { eq } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { tournamentNotices, tournaments } from "../../db/schema.js";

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
  const rows = playerIds.map((playerId) => ({ tournamentId: id, playerId, kind }));
  await tx.insert(tournamentNotices).values(rows).onConflictDoNothing();
  await tx.update(tournaments).set({ noticeAt: now }).where(eq(tournaments.id, id));
}
