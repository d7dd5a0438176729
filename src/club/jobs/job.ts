import { createHash } from "node:crypto";
import type { SQL, SQLWrapper } from "drizzle-orm";
import { sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import type { Db } from "../../db/database.js";
import { preparedOnce, rowsOf, textArray } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import {
  challenges,
  comebackChecks,
  departures,
  games,
  memberships,
  messages,
  notices,
  players,
  programmes,
  reviews,
  roleSetups,
  servers,
  standings,
  threads,
  tournaments,
  voteGames,
} from "../../db/schema.js";
import type { Club } from "../club.js";

const OWNERS = {
  message: messages,
  notice: notices,
  game: games,
  review: reviews,
  comebackCheck: comebackChecks,
  thread: threads,
  challenge: challenges,
  tournament: tournaments,
  server: servers,
  programme: programmes,
  voteGame: voteGames,
  player: players,
  membership: memberships,
  roleSetup: roleSetups,
  standing: standings,
  departure: departures,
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
  /**
   * How many of those may be in one channel, or in one server. A job that posts needs this, or else one
   * rate-limited channel could take up all its runs. Only for rows that have a channel.
   */
  readonly shares?: Shares;
  /**
   * How many runs all processes together start in a second. It is for a job that is due in very many servers at once,
   * and would otherwise use up Discord's global rate limit.
   */
  readonly perSecond?: number;
  /** True if no other work waits for this job, so that its end need not bring the next round forward. */
  readonly unhurried?: boolean;
  /** After a run throws, how long this job skips that row. Other jobs and other rows are unaffected. */
  readonly backOffMs: number;
  /** Must move or clear the due time, or else it is run again. */
  run(services: Services, claim: Claim): Promise<unknown>;
};

export interface Shares {
  readonly channel: number;
  readonly server: number;
}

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

/** A standing's key has three columns. This id only tells its rows apart, so its jobs must take no lease. */
function idOf({ owner }: Schedule): SQL {
  if (owner === "standing") return sql`concat_ws(' ', player_id, pool, period)`;
  return owner === "review" ? sql`game_id` : sql`id`;
}

function isOn({ owner }: Schedule, { count, ids }: { count: SQL | number; ids: SQLWrapper }): SQL {
  const table = OWNERS[owner];
  // Like DMs, the jobs of rows that have no shard go to shard 0.
  const shardKey = "shardKey" in table ? table.shardKey : sql`0`;
  return sql`${shardKey} % ${count} = any (${ids}::int[]) and ${isUp(shardKey)}`;
}

/** Whether Discord has not reported the server with this shard key as down. */
export function isUp(shardKey: SQLWrapper): SQL {
  return sql`${shardKey} not in (select down.shard_key from ${memberships} down where down.down_since is not null)`;
}

/**
 * Makes a function that tells when each job is next due, for those that have a row waiting. It is one cheap
 * query, built once, as it runs often.
 */
export function nextDueTimesOf<J extends Schedule>(
  jobs: readonly J[],
): (club: Club, shards: ConnectedShards) => Promise<Map<J, number>> {
  const shards = {
    count: sql`(select ${sql.placeholder("count")}::int)`,
    ids: sql`(select ${sql.placeholder("ids")}::int[])`,
  };
  const probes = jobs.map((job, index) => {
    const column = columnOf(job);
    return sql`(select ${sql.raw(String(index))} as job, (extract(epoch from ${column}) * 1000)::float8 as due
      from ${OWNERS[job.owner]} where ${column} is not null and ${isOn(job, shards)} order by ${column} limit 1)`;
  });
  // A statement's name must stand for one text on every connection.
  const digest = createHash("sha1").update(
    jobs.map(({ owner, dueColumn }) => `${owner}.${dueColumn}`).join(),
  );
  const name = `due_${digest.digest("hex").slice(0, 12)}`;
  const select = preparedOnce((db) =>
    db
      .select({ job: sql<number>`job`, due: sql<number>`due` })
      .from(sql`(${sql.join(probes, sql` union all `)}) probes`)
      .prepare(name),
  );
  return async ({ db }, { count, ids }) =>
    new Map(
      (await select(db).execute({ count, ids })).map(({ job, due }) => [jobs[job] as J, Math.floor(due)]),
    );
}

/** A row that is due. Its channel and server are null unless its job has `shares`. */
export interface DueRow {
  readonly id: string;
  readonly channel: string | null;
  readonly server: string | null;
}

/** The rows that have been due longest, leaving out the given ids, channels and servers. */
export function dueRows(
  club: Club,
  job: Schedule & { shares?: Shares },
  shards: ConnectedShards,
  limit: number,
  except: Readonly<Record<keyof DueRow, readonly string[]>>,
): Promise<DueRow[]> {
  const column = columnOf(job);
  const lane = job.owner === "message" ? sql`coalesce(lane, channel_id)` : sql`channel_id`;
  const [channel, server] = job.shares
    ? [lane, sql`coalesce(server_id, channel_id)`]
    : [sql`null::text`, sql`null::text`];
  const isNotIn = (value: SQL, list: readonly string[]): SQL => sql`${value} <> all (${textArray(list)})`;
  return rowsOf(
    club.db,
    sql`select ${idOf(job)} as id, ${channel} as channel, ${server} as server from ${OWNERS[job.owner]}
      where ${column} <= ${at(club.now())} and ${isOn(job, { ...shards, ids: sql.param(shards.ids) })} and ${isNotIn(idOf(job), except.id)}
        and ${isNotIn(channel, except.channel)} and ${isNotIn(server, except.server)}
      order by ${column} limit ${limit}`,
  );
}

/** Leases those of the rows that are still due and not locked. A job with no lease gets them all. */
export async function claimRows(
  club: Club,
  job: Schedule & { leaseMs: number | null },
  ids: readonly string[],
): Promise<Claim[]> {
  const [table, column, key] = [OWNERS[job.owner], columnOf(job), idOf(job)];
  const until = club.now() + (job.leaseMs ?? 0);
  if (job.leaseMs === null || ids.length === 0) return ids.map((id) => ({ schedule: job, id, until }));
  const leased = await rowsOf<{ id: string }>(
    club.db,
    sql`update ${table} set ${column} = ${at(until)} where ${key} = any (array(
      select ${key} from ${table} where ${key} = any (${textArray(ids)}) and ${column} <= ${at(club.now())}
      for update skip locked)) returning ${key} as id`,
  );
  return leased.map(({ id }) => ({ schedule: job, id, until }));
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
    where ${idOf(schedule)} = ${id} and ${column} = ${at(until)}`);
}
