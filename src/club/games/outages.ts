import {
  and,
  eq,
  gt,
  inArray,
  isNotNull,
  isNull,
  lt,
  lte,
  max,
  ne,
  notBetween,
  or,
  type SQL,
  sql,
} from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { textArray } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { games, memberships, messages, shards, tournaments } from "../../db/schema.js";
import { recessAfter } from "../../pairing/outages.js";
import { type Club, inTransaction, SECOND } from "../club.js";
import { publish } from "../events.js";
import { isUp } from "../jobs/job.js";
import { retryMessages } from "../messages/messages.js";
import { queueNotices } from "../notifications/outbox.js";
import { idsOf } from "../queries.js";
import { boardNotices } from "./alerts.js";
import { SLOW_FROM } from "./clock.js";
import { type Outage, outageEnded } from "./events.js";
import { pause, resume } from "./pauses.js";
import { selectGames, toGameRecord } from "./record.js";
import { takesOwnRecess } from "./turns.js";
import { changeGames } from "./writer.js";

export interface Shard {
  readonly count: number;
  readonly id: number;
}

/** A shard that has not been reported alive for this long is in an outage. */
export const OUTAGE_AFTER = 3 * SECOND;

/**
 * Records that a shard is receiving interactions. After a gap in these reports, or if clicks may have been
 * lost since `downSince`, its games get that time back. Returns the time up to which they did, or else null.
 * A resting bot makes no reports, so the time before `restedUntil` is no outage.
 */
export async function reportAlive(
  club: Club,
  shard: Shard,
  downSince: number | null,
  restedUntil: number = 0,
): Promise<number | null> {
  const { count, id } = shard;
  const thisShard = and(eq(shards.count, count), eq(shards.id, id));
  if (downSince === null) {
    const now = club.now();
    const updated = await club.db
      .update(shards)
      .set({ aliveAt: now })
      .where(and(thisShard, isRecent(now)))
      .returning({ id: shards.id });
    if (updated.length > 0) return null;
  }

  return inTransaction(club, async (club, tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(${count}, ${id})`);
    const now = club.now();
    const began = performance.now();
    // After a change in the number of shards, the old ones tell when the bot was last up.
    const [{ lastAliveAt } = { lastAliveAt: null }] = await tx
      .select({ lastAliveAt: max(shards.aliveAt) })
      .from(shards)
      .where(or(thisShard, and(ne(shards.count, count), lte(shards.aliveAt, now))));
    const gap = now - (lastAliveAt ?? now);
    const silentSince = Math.min(downSince ?? now, gap >= OUTAGE_AFTER ? now - gap : now);
    const since = restedUntil <= now ? Math.max(silentSince, restedUntil) : silentSince;
    if (gap <= -OUTAGE_AFTER) await followClockBack(club, shard, -gap, now);
    else if (since < now)
      await refundOutage(club, { affects: (table) => isOn(shard, table), since, until: now });
    // A slow refund must not itself look like an outage. But if the system clock has stepped during the refund, the
    // games have not been corrected for that, so the step is left for the next report to find.
    const aliveAt = Math.max(now, Math.min(club.now(), now + Math.ceil(performance.now() - began)));
    await tx
      .insert(shards)
      .values({ count, id, aliveAt })
      .onConflictDoUpdate({ target: [shards.count, shards.id], set: { aliveAt } });
    return now;
  });
}

function isRecent(now: number): SQL | undefined {
  return and(gt(shards.aliveAt, now - OUTAGE_AFTER), lt(shards.aliveAt, now + OUTAGE_AFTER));
}

export function isOn({ count, id }: Shard, { shardKey }: { shardKey: PgColumn } = games): SQL {
  return sql`${shardKey} % ${count} = ${id}`;
}

async function refundOutage(club: Club, outage: Outage): Promise<void> {
  const { affects, since, until: now } = outage;
  const tx = club.db;
  // A tournament game's first turn may be set to begin later, and an outage also eats into that wait.
  const waitingSince = sql`case when ${games.step} = 0 then ${games.startedAt} else ${games.turnStartedAt} end`;
  const running = and(affects(games), isNull(games.pausedAt));
  await pause(tx, running, "outage", sql`least(${at(now)}, greatest(${at(since)}, ${waitingSince}))`);
  await resume(tx, and(affects(games), eq(games.pauseReason, "outage")), now);
  await giveRecess(club, outage);
  await publish(club, tx, outageEnded, outage);
}

/** After a long outage, the players of a fast game are no longer watching. They are told, and get time to come back. */
async function giveRecess({ db }: Club, { affects, since, until }: Outage): Promise<void> {
  const ms = recessAfter(until - since);
  if (ms === 0) return;
  const mayBeFast = and(affects(games), isNotNull(games.deadline), lt(games.clockMs, SLOW_FROM.aGame));
  const records = (await selectGames(db).where(mayBeFast)).map(toGameRecord).filter(takesOwnRecess);
  const deadline = sql`${games.deadline} + ${ms}::int * interval '1 millisecond'`;
  const theirs = and(sql`${games.id} = any (${textArray(idsOf(records))})`, isNotNull(games.deadline));
  await changeGames(db, theirs, { deadline, showAt: until });
  await queueNotices(
    db,
    records.flatMap((record) => boardNotices(record, "resumed")),
    until,
  );
}

/** The system clock has been set back, so every time in a running game moves back with it. */
async function followClockBack(club: Club, shard: Shard, stepMs: number, now: number): Promise<void> {
  const tx = club.db;
  const earlier = (column: PgColumn): SQL => sql`${column} - make_interval(secs => ${stepMs / SECOND})`;
  // A turn that began only just now was timed after the step, and needs no correction.
  const begunBefore = notBetween(games.turnStartedAt, now - OUTAGE_AFTER, now);
  const stepped = and(isOn(shard), isNull(games.endedAt), begunBefore);
  // The clocks stop at the old time of day and go on at the new.
  await pause(tx, and(stepped, isNull(games.pausedAt)), "clock-step", at(now + stepMs));
  await resume(tx, and(isOn(shard), eq(games.pauseReason, "clock-step")), now);
  await changeGames(tx, stepped, {
    turnStartedAt: earlier(games.turnStartedAt),
    thinkAt: earlier(games.thinkAt),
    alertAt: earlier(games.alertAt),
    // A game that is waiting for its board stays stopped.
    pausedAt: earlier(games.pausedAt),
    deadline: sql`case when ${games.pausedAt} is null then ${games.deadline} else ${earlier(games.deadline)} end`,
    showAt: now,
  });
  await retryMessages(club, and(isOn(shard, messages), isNotNull(messages.dueAt)));
  const stalled = and(eq(tournaments.state, "running"), isOn(shard, tournaments), gt(tournaments.dueAt, now));
  await tx.update(tournaments).set({ dueAt: now }).where(stalled);
}

/** False from the start of an outage of the game's shard or server until the lost time has been refunded. */
export async function isShardAlive(club: Club, shardKey: number): Promise<boolean> {
  const alive = and(
    sql`${shardKey}::bigint % ${shards.count} = ${shards.id}`,
    isRecent(club.now()),
    isUp(sql`${shardKey}::bigint`),
  );
  return (await club.db.$count(shards, alive)) > 0;
}

/** Discord says that these servers are down. Their clocks stop, and their jobs wait, until `serversAreBack`. */
export function serversAreDown(club: Club, serverIds: string[], since: number): Promise<void> {
  return inTransaction(club, async (_club, tx) => {
    const down = await tx
      .update(memberships)
      .set({ downSince: since })
      .where(and(inArray(memberships.id, serverIds), isNull(memberships.downSince)))
      .returning({ shardKey: memberships.shardKey });
    // A game found anywhere is in no server, but has the shard key of the one where the player on turn is.
    const keys = down.map(({ shardKey }) => shardKey);
    await pause(
      tx,
      inArray(games.shardKey, keys),
      "unreachable",
      sql`least(${at(club.now())}, greatest(${at(since)}, ${games.turnStartedAt}))`,
    );
  });
}

/** Gives the time back to those of these servers that were down, and draws the boards that their players wait for. */
export async function serversAreBack(club: Club, serverIds: string[]): Promise<void> {
  const wasDown = and(
    isNotNull(memberships.downSince),
    sql`${memberships.id} = any (${textArray(serverIds)})`,
  );
  for (const { id, shardKey, downSince } of await club.db.select().from(memberships).where(wasDown))
    await inTransaction(club, async (club, tx) => {
      const until = club.now();
      const affects: Outage["affects"] = (table) => eq(table.shardKey, shardKey);
      await changeGames(tx, and(affects(games), eq(games.pauseReason, "unreachable")), { showAt: until });
      await refundOutage(club, { affects, since: downSince ?? until, until });
      await tx.update(memberships).set({ downSince: null }).where(eq(memberships.id, id));
    });
}
