import { type SQL, sql } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import { rowsOf } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { challenges, games, servers, tournaments } from "../../db/schema.js";
import { type Club, SECOND } from "../club.js";

interface Duty {
  readonly table: PgTable & { id: PgColumn; shardKey: PgColumn };
  readonly column: string;
  /**
   * Claiming pushes the due time this far on, so that the work comes round again if its process dies.
   * Null where the time means something, and the work is itself a guarded write.
   */
  readonly leaseMs: number | null;
}

const DUTIES = {
  flag: { table: games, column: "deadline", leaseMs: null },
  think: { table: games, column: "think_at", leaseMs: 10 * SECOND },
  alert: { table: games, column: "alert_at", leaseMs: 60 * SECOND },
  expire: { table: challenges, column: "due_at", leaseMs: null },
  advance: { table: tournaments, column: "due_at", leaseMs: null },
  puzzle: { table: servers, column: "puzzle_at", leaseMs: 60 * SECOND },
  game: { table: games, column: "redraw_at", leaseMs: 15 * SECOND },
  challenge: { table: challenges, column: "redraw_at", leaseMs: 15 * SECOND },
  tournament: { table: tournaments, column: "redraw_at", leaseMs: 15 * SECOND },
} satisfies Record<string, Duty>;

export type DutyName = keyof typeof DUTIES;
export const DUTY_NAMES = Object.keys(DUTIES) as DutyName[];

/** The shards that a process has connected just now. */
export interface ConnectedShards {
  readonly count: number;
  readonly ids: readonly number[];
}

export interface Claim {
  readonly id: string;
  /** The due time that the claim left behind. If it has changed, so has the row. */
  readonly until: number;
}

function isDue({ table, column }: Duty, { count, ids }: ConnectedShards, now: number): SQL {
  return sql`${sql.identifier(column)} <= ${at(now)} and ${table.shardKey} % ${count} in ${ids}`;
}

/** One cheap question for an idle bot to ask. */
export async function dutiesDue(club: Club, watch: ConnectedShards): Promise<DutyName[]> {
  const probes = DUTY_NAMES.map((name) => {
    const duty = DUTIES[name];
    return sql`(select ${name}::text as name from ${duty.table} where ${isDue(duty, watch, club.now())}
      order by ${sql.identifier(duty.column)} limit 1)`;
  });
  const due = await rowsOf<{ name: DutyName }>(club.db, sql.join(probes, sql` union all `));
  return due.map(({ name }) => name);
}

export async function claimDue(
  club: Club,
  name: DutyName,
  watch: ConnectedShards,
  { limit, except }: { limit: number; except: readonly string[] },
): Promise<Claim[]> {
  const duty: Duty = DUTIES[name];
  const { table, leaseMs } = duty;
  const column = sql.identifier(duty.column);
  const until = club.now() + (leaseMs ?? 0);
  const due = sql`select id from ${table} where ${isDue(duty, watch, club.now())} and id not in ${["", ...except]}
    order by ${column} limit ${limit}`;
  const claim = sql`update ${table} set ${column} = ${at(until)}
    where id = any (array(${due} for update skip locked)) returning id`;
  const rows = await rowsOf<{ id: string }>(club.db, leaseMs === null ? due : claim);
  return rows.map(({ id }) => ({ id, until }));
}
