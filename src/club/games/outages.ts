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

/** A longer silence from a shard is an outage. */
export const OUTAGE_AFTER = 3 * SECOND;

/** Notes that a shard can take clicks. If it could not for a while, its games get that time back. */
export async function reportAlive(club: Club, { count, id }: Shard): Promise<void> {
  const now = club.now();
  const mine = and(eq(shards.count, count), eq(shards.id, id));
  const unbroken = await club.db
    .update(shards)
    .set({ aliveAt: now })
    .where(and(mine, gt(shards.aliveAt, now - OUTAGE_AFTER)))
    .returning({ id: shards.id });
  if (unbroken.length > 0) return;

  await transact(club.db, async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(${count}, ${id})`);
    // After a change in the number of shards, the old ones tell when the bot was last up.
    const [{ since } = { since: null }] = await tx
      .select({ since: max(shards.aliveAt) })
      .from(shards)
      .where(or(mine, ne(shards.count, count)));
    if (since !== null && now - since >= OUTAGE_AFTER) await refundOutage(tx, { count, id }, since, now);
    // Timed afresh, or a long give-back would look like the next outage.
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
    // A slow game's deadline has hardly moved for the reader, and a restart must not redraw thousands.
    redrawAt: sql`case when ${games.deadline} - ${at(since)} < ${lost} * 100 then ${at(now)} else ${games.redrawAt} end`,
  });
}

/** The shard turns out to have been unreachable since then, although it was reported alive. */
export async function reportUnreachable({ db }: Club, { count, id }: Shard, since: number): Promise<void> {
  await db
    .update(shards)
    .set({ aliveAt: since })
    .where(and(eq(shards.count, count), eq(shards.id, id), gt(shards.aliveAt, since)));
}

/** False while the game's shard is in an outage, whose time has yet to be given back. */
export async function isShardAlive(club: Club, shardKey: number): Promise<boolean> {
  const watching = and(
    sql`${shardKey}::bigint % ${shards.count} = ${shards.id}`,
    gt(shards.aliveAt, club.now() - OUTAGE_AFTER),
  );
  return (await club.db.$count(shards, watching)) > 0;
}
