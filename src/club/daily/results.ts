// How a server has done at the daily puzzle.

import { and, between, count, eq, sql } from "drizzle-orm";
import { type Db, placeholders, prepared } from "../../db/database.js";
import { dailyDays, dailySolvers } from "../../db/schema.js";
import { type Credit, creditsOf } from "../players/credits.js";

/** A longer time without a post is no outage: the puzzle was switched off, and the streak is over. */
const LONGEST_GAP_DAYS = 7;
/** The most names for each number of tries. More are read, because some people stay unnamed. */
const NAMES = { shown: 4, read: 20 };

const params = placeholders("serverId", "day");

/** The days come as one row, because a long streak's rows would be slow in the embedded database. */
const selectDays = prepared("daily_days", (db) => {
  const { serverId, day, solved } = dailyDays;
  return db
    .select({
      all: sql<
        [number, boolean][] | null
      >`json_agg(json_build_array(${day}, ${solved}) order by ${day} desc)`,
    })
    .from(dailyDays)
    .where(eq(serverId, params.serverId));
});

/** Whether each day that was posted or solved was solved, the latest first. */
async function daysOf(db: Db, serverId: string): Promise<ReadonlyMap<number, boolean>> {
  return new Map((await selectDays(db, { serverId }))[0]?.all);
}

function streakAmong(days: ReadonlyMap<number, boolean>, until: number): number {
  let [streak, later] = [0, until];
  for (const [day, solved] of days) {
    if (day > until) continue;
    const mayYetBeSolved = day === until && !days.has(day + 1);
    if (later - day > LONGEST_GAP_DAYS || !(solved || mayYetBeSolved)) break;
    [streak, later] = [streak + Number(solved), day];
  }
  return streak;
}

/**
 * How many days in a row, up to this one, somebody in the server has solved the puzzle. A day without a post is
 * passed over, and so is this day until the next has its post.
 */
export async function serverStreak(db: Db, serverId: string, day: number): Promise<number> {
  return streakAmong(await daysOf(db, serverId), day);
}

/** The ids of those who solved a puzzle of these days in the server. Both days are included. */
export async function solversBetween(
  db: Db,
  serverId: string,
  first: number,
  last: number,
): Promise<string[]> {
  const rows = await db
    .selectDistinct({ id: dailySolvers.playerId })
    .from(dailySolvers)
    .where(and(eq(dailySolvers.serverId, serverId), between(dailySolvers.day, first, last)));
  return rows.map(({ id }) => id);
}

/** Those who solved a day's puzzle in the same number of tries. */
export interface SolverGroup {
  readonly tries: number;
  readonly size: number;
  /** The earliest of them who may be named. */
  readonly named: readonly Credit[];
}

export interface DailyPost {
  readonly day: number;
  readonly solvers: number;
  readonly streak: number;
  /** Null if the server did not have yesterday's puzzle. */
  readonly yesterday: { readonly solved: boolean; readonly groups: readonly SolverGroup[] } | null;
}

const selectGroups = prepared("daily_groups", (db) => {
  const { serverId, day, tries, playerId, at } = dailySolvers;
  const ids = sql<
    string[]
  >`(array_agg(${playerId} order by ${at}, ${playerId}))[1:${sql.raw(String(NAMES.read))}]`;
  return db
    .select({ day, tries, size: count(), ids })
    .from(dailySolvers)
    .where(and(eq(serverId, params.serverId), between(day, sql`${params.day}::int - 1`, params.day)))
    .groupBy(day, tries)
    .orderBy(tries);
});

export async function loadDailyPost(db: Db, serverId: string, day: number): Promise<DailyPost> {
  const [days, all] = [await daysOf(db, serverId), await selectGroups(db, { serverId, day })];
  const earlier = all.filter((group) => group.day < day);
  const asked = earlier.flatMap(({ ids }) => ids);
  const credits = asked.length > 0 ? await creditsOf(db, serverId, asked) : [];
  const groups = earlier.map(({ tries, size, ids }) => ({
    ...{ tries, size },
    named: credits.filter(({ id }) => ids.includes(id)).slice(0, NAMES.shown),
  }));
  const solved = days.get(day - 1);
  return {
    day,
    solvers: all.reduce((sum, group) => sum + (group.day === day ? group.size : 0), 0),
    streak: streakAmong(days, day),
    yesterday: solved === undefined ? null : { solved, groups },
  };
}
