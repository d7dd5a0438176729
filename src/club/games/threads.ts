import { and, eq, notExists, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { games, threads, tournaments } from "../../db/schema.js";
import { type Club, HOUR, SECOND } from "../club.js";
import { type Claim, reschedule } from "../jobs/job.js";
import { type GameRecord, playedBy } from "./record.js";

// The threads in which games are played. A title has the players' names in it, so the thread is renamed when one of
// them has their data deleted.

/** Renames are spread out, because a player may have hundreds of threads. */
const BETWEEN_RENAMES = 5 * SECOND;
/** The wait doubles from an hour, so the last try comes after three weeks. docs/privacy.md states that. */
const MAX_FAILURES = 9;

export type Thread = typeof threads.$inferSelect;

/** `record` is the game as the title names it. A player may have been deleted while the thread was being opened. */
export async function noteThread({ db, now }: Club, record: GameRecord, id: string): Promise<void> {
  const { id: gameId, channelId: parentId, shardKey, firstId, secondId } = record;
  const players = sql`(${games.firstId}, ${games.secondId}) is not distinct from (${firstId}::text, ${secondId}::text)`;
  const unchanged = db
    .select()
    .from(games)
    .where(and(eq(games.id, gameId), players));
  const renameAt = sql`case when ${notExists(unchanged)} then ${at(now())} end`;
  await db.insert(threads).values({ id, gameId, parentId, shardKey, renameAt }).onConflictDoNothing();
}

/** Queues a player's threads to be renamed, the newest first, since people are most likely to see those. */
export async function renameThreadsOf(tx: Db, playerId: string, now: number): Promise<void> {
  const queue = tx
    .select({
      threadId: sql`${threads.id}`.as("thread_id"),
      before: sql`row_number() over (order by ${games.startedAt} desc) - 1`.as("before"),
    })
    .from(threads)
    .innerJoin(games, eq(games.id, threads.gameId))
    .where(playedBy(playerId))
    .as("queue");
  const renameAt = sql`${at(now)} + ${queue.before} * ${BETWEEN_RENAMES} * interval '1 millisecond'`;
  await tx.update(threads).set({ renameAt, failures: 0 }).from(queue).where(eq(threads.id, queue.threadId));
}

export async function loadThread({ db }: Club, id: string): Promise<Thread | undefined> {
  return (await db.select().from(threads).where(eq(threads.id, id)))[0];
}

export async function markReopened({ db }: Club, id: string, reopened: boolean): Promise<void> {
  await db.update(threads).set({ reopened }).where(eq(threads.id, id));
}

export async function forgetThread({ db }: Club, id: string): Promise<void> {
  await db.delete(threads).where(eq(threads.id, id));
}

/** Tries a refused rename again later, because a permission may come back or the thread be unlocked. */
export async function renameLater({ db, now }: Club, claim: Claim, { id, failures }: Thread): Promise<void> {
  await db
    .update(threads)
    .set({ failures: failures + 1 })
    .where(eq(threads.id, id));
  await reschedule(db, claim, failures < MAX_FAILURES ? now() + HOUR * 2 ** failures : null);
}

/** Where a game can go on without its thread: in that thread's channel if the bot opened it, or in its tournament's. */
export async function otherChannelOf(club: Club, record: GameRecord): Promise<string | null> {
  const parentId = (await loadThread(club, record.channelId))?.parentId;
  if (parentId) return parentId;
  const [row] = await club.db
    .select({ channelId: tournaments.channelId })
    .from(tournaments)
    .where(eq(tournaments.id, record.tournamentId ?? ""));
  return row && row.channelId !== record.channelId ? row.channelId : null;
}
