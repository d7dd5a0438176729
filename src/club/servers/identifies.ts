import { sql } from "drizzle-orm";
import { rowsOf } from "../../db/database.js";
import { identifies } from "../../db/schema.js";
import type { Club } from "../club.js";

/**
 * Takes the bucket's turn to identify and returns 0, or else returns how long to wait before asking again.
 * It goes by the database's clock, which all processes share, and holds no lock beyond one statement.
 */
export async function claimIdentify({ db }: Club, bucket: number, gapMs: number): Promise<number> {
  const sinceLast = sql`extract(epoch from clock_timestamp() - ${identifies.at})::float8 * 1000`;
  // A time in the future means that the clock was set back.
  const claimed = await db
    .insert(identifies)
    .values({ bucket, at: sql`clock_timestamp()` })
    .onConflictDoUpdate({
      target: identifies.bucket,
      set: { at: sql`clock_timestamp()` },
      setWhere: sql`${sinceLast} not between 0 and ${gapMs}`,
    })
    .returning({ bucket: identifies.bucket });
  if (claimed.length > 0) return 0;
  const [row] = await rowsOf<{ ms: number }>(
    db,
    sql`select ${sinceLast} as ms from ${identifies} where bucket = ${bucket}`,
  );
  return Math.min(gapMs, Math.max(1, Math.ceil(gapMs - (row?.ms ?? 0))));
}
