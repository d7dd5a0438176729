import { and, eq, gt, isNotNull, max, ne, or, sql } from "drizzle-orm";
import { type Db, transact } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { games, shards } from "../../db/schema.js";
import { type Club, SECOND } from "../club.js";
import { changeGames } from "./writer.js";

export interface Shard {
  readonly count: number;
  readonly id: number;
}

/** A shard that has not been reported alive for this long is in an outage. */
export const OUTAGE_AFTER = 3 * SECOND;

/** Records that a shard is receiving interactions. After an outage, its games get the lost time back. */
export async function reportAlive(club: Club, { count, id }: Shard): Promise<void> {
  const now = club.now();
  const thisShard = and(eq(shards.count, count), eq(shards.id, id));
  const updated = await club.db
    .update(shards)
    .set({ aliveAt: now })
    .where(and(thisShard, gt(shards.aliveAt, now - OUTAGE_AFTER)))
    .returning({ id: shards.id });
  if (updated.length > 0) return;

  await transact(club.db, async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(${count}, ${id})`);
    // After a change in the number of shards, the old ones tell when the bot was last up.
    const [{ since } = { since: null }] = await tx
      .select({ since: max(shards.aliveAt) })
      .from(shards)
      .where(or(thisShard, ne(shards.count, count)));
    if (since !== null && now - since >= OUTAGE_AFTER) await refundOutage(tx, { count, id }, since, now);
    // Read the time again, or a slow refund would itself look like an outage.
    const aliveAt = club.now();
    await tx
      .insert(shards)
      .values({ count, id, aliveAt })
      .onConflictDoUpdate({ target: [shards.count, shards.id], set: { aliveAt } });
  });
}

async function refundOutage(tx: Db, { count, id }: Shard, since: number, now: number): Promise<void> {
  const lost = sql`greatest(interval '0', ${at(now)} - greatest(${at(since)}, ${games.turnStartedAt}))`;
  const running = and(isNotNull(games.deadline), sql`${games.shardKey} % ${count} = ${id}`);
  await changeGames(tx, running, {
    deadline: sql`${games.deadline} + ${lost}`,
    // Redraw only if the refund is over 1% of the time that was left, so a restart does not redraw thousands.
    redrawAt: sql`case when ${games.deadline} - ${at(since)} < ${lost} * 100 then ${at(now)} else ${games.redrawAt} end`,
  });
}

/**
 * Backdates a shard's last sign of life to `since`, when it was reported alive but could not reach Discord.
 */
export async function reportUnreachable({ db }: Club, { count, id }: Shard, since: number): Promise<void> {
  await db
    .update(shards)
    .set({ aliveAt: since })
    .where(and(eq(shards.count, count), eq(shards.id, id), gt(shards.aliveAt, since)));
}

/** False from the start of an outage of the game's shard until the lost time has been refunded. */
export async function isShardAlive(club: Club, shardKey: number): Promise<boolean> {
  const alive = and(
    sql`${shardKey}::bigint % ${shards.count} = ${shards.id}`,
    gt(shards.aliveAt, club.now() - OUTAGE_AFTER),
  );
  return (await club.db.$count(shards, alive)) > 0;
}
