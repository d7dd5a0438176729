import { and, eq, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { DAY } from "./club.js";

/** One leaderboard. */
export interface Ladder {
  /** A server's id, or GLOBAL. */
  readonly pool: string;
  readonly period: string;
}

export const GLOBAL = "global";
export const PUZZLES = "puzzles";

export function seasonPeriod(season: number): string {
  return `season-${season}`;
}

/** The same inside a query. A null season is the global pool's. */
export function seasonPeriodIn(season: SQLWrapper): SQL {
  return sql`'season-' || coalesce(${season}, 1)`;
}

/** The global pool has no seasons. */
export const GLOBAL_RATINGS: Ladder = { pool: GLOBAL, period: seasonPeriod(1) };

/** Weeks begin on Monday, in UTC. */
export function weekPeriod(now: number): string {
  const sinceMonday = (new Date(now).getUTCDay() + 6) % 7;
  return `week-${new Date(now - sinceMonday * DAY).toISOString().slice(0, 10)}`;
}

export function monthPeriod(now: number): string {
  return `month-${new Date(now).toISOString().slice(0, 7)}`;
}

/** Whether a period is a week or a month, whose ladder ranks by points won instead of by rating. */
export function isTally(period: string): boolean {
  return period.startsWith("week-") || period.startsWith("month-");
}

export function onLadder(
  table: { pool: PgColumn; period: PgColumn },
  { pool, period }: Ladder,
): SQL | undefined {
  return and(eq(table.pool, pool), eq(table.period, period));
}
