import { eq, isNull } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { reviews } from "../../db/schema.js";
import type { Finding } from "../../engine/findings.js";
import type { Progress } from "../../engine/review.js";
import { judgeGame } from "../computer/hinted.js";
import type { GameRecord } from "../games/record.js";

export interface StoredReview extends Progress {
  readonly deepenAt: number | null;
}

/** "outdated" is a review that kept no findings. Its estimates may be noise, so it is never shown. */
export async function loadReview(db: Db, gameId: string): Promise<StoredReview | "outdated" | null> {
  const { findings, searchedMs, deepenAt } = reviews;
  const [row] = await db
    .select({ findings, searchedMs, deepenAt })
    .from(reviews)
    .where(eq(reviews.gameId, gameId));
  if (!row) return null;
  return row.findings === null ? "outdated" : { ...row, findings: row.findings as Finding[] };
}

/** Saves what a search made of `from`, unless another process has saved since. Returns whether it did. */
export async function saveReview(
  db: Db,
  record: GameRecord,
  from: Progress | undefined,
  { findings, searchedMs, deepenAt }: StoredReview,
): Promise<boolean> {
  const { id, shardKey } = record;
  const set = { moves: judgeGame(record, findings), findings, searchedMs, deepenAt, shardKey };
  const saved = await db
    .insert(reviews)
    .values({ gameId: id, ...set })
    .onConflictDoUpdate({
      target: reviews.gameId,
      set,
      setWhere: from ? eq(reviews.searchedMs, from.searchedMs) : isNull(reviews.findings),
    })
    .returning({ gameId: reviews.gameId });
  return saved.length > 0;
}
