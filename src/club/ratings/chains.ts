import { and, isNotNull, type SQL, sql } from "drizzle-orm";
import { type Db, rowsOf } from "../../db/database.js";
import { recordsetOf } from "../../db/recordset.js";
import { ratingChanges } from "../../db/schema.js";
import type { RatingChange } from "../games/record.js";
import type { Ladder } from "../ladders.js";

// A chain is one player's rating changes on one ladder, in order. These queries are written so that only one
// index can serve each. With outdated statistics, Postgres would otherwise sometimes read a whole ladder.

const LINKS = recordsetOf({
  id: ratingChanges.id,
  playerId: ratingChanges.playerId,
  pool: ratingChanges.pool,
  period: ratingChanges.period,
});

/** For each change, which may have been deleted, the id of the one before or after it in its chain, or null. */
export async function neighboursOf(
  tx: Db,
  changes: readonly RatingChange[],
  which: "previous" | "next",
): Promise<(number | null)[]> {
  const [beyond, order] = which === "next" ? [sql`>`, sql`asc`] : [sql`<`, sql`desc`];
  const rows = await rowsOf<{ id: string; neighbour: string }>(
    tx,
    sql`select given.id::text, near.id::text as neighbour from ${LINKS.table(LINKS.encode(changes))},
      lateral (select player_id, pool, period, id from ${ratingChanges}
        where (player_id, pool, period, id) ${beyond} (given."playerId", given.pool, given.period, given.id)
        order by player_id ${order}, pool ${order}, period ${order}, id ${order} limit 1) near
      where (near.player_id, near.pool, near.period) = (given."playerId", given.pool, given.period)`,
  );
  const found = new Map(rows.map((row) => [Number(row.id), Number(row.neighbour)]));
  return changes.map((change) => found.get(change.id) ?? null);
}

export function hasId(ids: readonly (number | null)[]): SQL {
  return sql`${ratingChanges.id} = any (${sql.param(ids.filter((each) => each !== null))}::bigint[])`;
}

/** The changes that some games made in one pool. `gameIds` is an array. */
export function ofGames(gameIds: SQL, pool: string): SQL {
  return sql`${ratingChanges.gameId} = any (${gameIds}) and (${ratingChanges.pool} = ${pool}) is true`;
}

export async function markStale(tx: Db, ids: readonly (number | null)[]): Promise<void> {
  await tx
    .update(ratingChanges)
    .set({ deviation: null })
    .where(and(hasId(ids), isNotNull(ratingChanges.deviation)));
}

export async function oldestStale(tx: Db, pool: string): Promise<RatingChange | undefined> {
  const [first] = await tx
    .select()
    .from(ratingChanges)
    .where(sql`deviation is null and (pool, id) > (${pool}, 0)`)
    .orderBy(ratingChanges.pool, ratingChanges.id)
    .limit(1);
  return first?.pool === pool ? first : undefined;
}

/** A ladder's next changes from `id` on. Each game comes whole, even if its ids interleave with another's. */
export function changesFrom(
  tx: Db,
  { pool, period, id }: Ladder & { id: number },
  limit: number,
): Promise<RatingChange[]> {
  const gameIds = sql`array(select game_id from (
      select * from ${ratingChanges} where (pool, period, id) >= (${pool}, ${period}, ${id})
      order by pool, period, id limit ${limit}) onward
    where pool = ${pool} and period = ${period})`;
  return tx.select().from(ratingChanges).where(ofGames(gameIds, pool));
}
