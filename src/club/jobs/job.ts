import type { SQL } from "drizzle-orm";
import { sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import type { Db } from "../../db/database.js";
import { rowsOf } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { challenges, games, players, servers, tournaments } from "../../db/schema.js";
import type { Club } from "../club.js";

const OWNERS = {
  game: games,
  challenge: challenges,
  tournament: tournaments,
  server: servers,
  player: players,
};
type Owner = keyof typeof OWNERS;

type InstantKey<Columns> = {
  [Key in keyof Columns]: Columns[Key] extends { _: { dataType: "custom"; data: number } } ? Key : never;
}[keyof Columns];

/** A job is due for each row of the `owner` table whose `dueColumn` is not in the future. */
type Schedule = {
  [O in Owner]: { readonly owner: O; readonly dueColumn: InstantKey<(typeof OWNERS)[O]["_"]["columns"]> };
}[Owner];

/** Background work. `Services` is the dependencies that the scheduler passes to every run. */
export type Job<Services> = Schedule & {
  readonly name: string;
  /**
   * Claiming a row moves its due time this far ahead, so that the job runs again if its process dies.
   * Null if the time must stay as it is, like a deadline. Then two processes may run the job at once.
   */
  readonly leaseMs: number | null;
  /** How many rows one process works on at a time. */
  readonly concurrency: number;
  /** After a run throws, how long this job skips that row. Other jobs and other rows are unaffected. */
  readonly backOffMs: number;
  /** Must move or clear the due time, or else it is run again. */
  run(services: Services, claim: Claim): Promise<unknown>;
};

/** The shards that a process currently has connected. */
export interface ConnectedShards {
  readonly count: number;
  readonly ids: readonly number[];
}

/** One row that a job is being run for. */
export interface Claim {
  readonly schedule: Schedule;
  readonly id: string;
  /** When the lease ends. If the due column holds another time, somebody has set it since the claim. */
  readonly until: number;
}

function columnOf({ dueColumn }: Schedule): SQL {
  return sql`${sql.identifier(toSnakeCase(dueColumn))}`;
}

function isDue(schedule: Schedule, { count, ids }: ConnectedShards, now: number): SQL {
  const table = OWNERS[schedule.owner];
  // A player belongs to no server. Like DMs, their jobs go to shard 0.
  const shardKey = "shardKey" in table ? table.shardKey : sql`0`;
  return sql`${columnOf(schedule)} <= ${at(now)} and ${shardKey} % ${count} = any (${sql.param(ids)}::int[])`;
}

/** The jobs that have a row due. It is one cheap query, because even an idle bot runs it constantly. */
export async function dueJobs<J extends Schedule>(
  club: Club,
  jobs: readonly J[],
  shards: ConnectedShards,
): Promise<J[]> {
  const probes = jobs.map(
    (job, index) => sql`(select ${index}::int as job from ${OWNERS[job.owner]}
      where ${isDue(job, shards, club.now())} order by ${columnOf(job)} limit 1)`,
  );
  const due = await rowsOf<{ job: number }>(club.db, sql.join(probes, sql` union all `));
  return jobs.filter((_, index) => due.some(({ job }) => job === index));
}

/** The rows that have been due longest, leased if the job has a lease. */
export async function claimDue(
  club: Club,
  job: Schedule & { leaseMs: number | null },
  shards: ConnectedShards,
  { limit, except }: { limit: number; except: readonly string[] },
): Promise<Claim[]> {
  const [table, column] = [OWNERS[job.owner], columnOf(job)];
  const until = club.now() + (job.leaseMs ?? 0);
  const due = sql`select id from ${table} where ${isDue(job, shards, club.now())} and id not in ${["", ...except]}
    order by ${column} limit ${limit}`;
  const lease = sql`update ${table} set ${column} = ${at(until)}
    where id = any (array(${due} for update skip locked)) returning id`;
  const rows = await rowsOf<{ id: string }>(club.db, job.leaseMs === null ? due : lease);
  return rows.map(({ id }) => ({ schedule: job, id, until }));
}

/**
 * Sets when a leased job runs next, or never if null. Does nothing if the due time changed since the claim.
 */
export async function reschedule(
  db: Db,
  { schedule, id, until }: Claim,
  dueAt: number | null,
): Promise<void> {
  const column = columnOf(schedule);
  await db.execute(sql`update ${OWNERS[schedule.owner]} set ${column} = ${dueAt === null ? null : at(dueAt)}
    where id = ${id} and ${column} = ${at(until)}`);
}
