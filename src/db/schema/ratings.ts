import { type SQL, sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  check,
  doublePrecision,
  index,
  integer,
  type PgColumn,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
} from "drizzle-orm/pg-core";
import { dueIndex, instant } from "./columns.js";
import { games } from "./games.js";
import { playerId } from "./players.js";

/** One leaderboard: a server's id or "global", and a season, a week, a month or "puzzles". */
const ladderColumns = () => ({ pool: text().notNull(), period: text().notNull() });

/** A query must have this very condition, with no parameter in it, to use the index that has it. */
export function isRanked({ listed, idle, barred }: Record<"listed" | "idle" | "barred", PgColumn>): SQL {
  return sql`${listed} and not ${idle} and not ${barred}`;
}

export const standings = pgTable(
  "standings",
  {
    ...ladderColumns(),
    playerId: playerId().notNull(),
    /** A rating; for a week or a month, points won. */
    score: doublePrecision().notNull(),
    deviation: doublePrecision().notNull(),
    volatility: doublePrecision().notNull(),
    won: integer().notNull(),
    drawn: integer().notNull(),
    lost: integer().notNull(),
    streak: integer().notNull(),
    bestStreak: integer().notNull(),
    /** False on a global ladder unless the player has opted in. */
    listed: boolean().notNull(),
    playedAt: instant().notNull(),
    // These three are stored so that an index can rank by them. In a finished season they are as at its end.
    /** Whether the player has done enough to earn a place. Those who have are listed above the rest. */
    established: boolean().notNull().default(false),
    idle: boolean().notNull().default(false),
    barred: boolean().notNull().default(false),
    /** When the player becomes idle. */
    ageAt: instant(),
    /** How many of the results came from games too short to count towards a place. */
    shortGames: integer().notNull().default(0),
  },
  (table) => [
    primaryKey({ columns: [table.playerId, table.pool, table.period] }),
    index("standings_order")
      .on(table.pool, table.period, table.established, table.score, table.playerId)
      .where(isRanked(table)),
    dueIndex("standings_age_due", table.ageAt),
    check("standings_counts", sql`least(${table.won}, ${table.drawn}, ${table.lost}) >= 0`),
    check("standings_deviation", sql`${table.deviation} between 45 and 500`),
  ],
);

/**
 * How many ranked players have each whole score, so that a rank is a short sum on a ladder of any size.
 * Triggers on `standings` keep it up to date.
 */
export const scoreBands = pgTable(
  "score_bands",
  {
    ...ladderColumns(),
    /** The whole score, plus ESTABLISHED_BANDS for a player who has earned a place. */
    band: integer().notNull(),
    players: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.pool, table.period, table.band] })],
);

/** Puts the bands of those who have earned a place above all others. The triggers have the same number. */
export const ESTABLISHED_BANDS = 1_000_000;

/** The seasons that have finished. Their tables and podiums are read from `standings`. */
export const seasons = pgTable(
  "seasons",
  {
    id: text().primaryKey(),
    ...ladderColumns(),
    number: integer().notNull(),
    endedAt: instant().notNull(),
    /**
     * The season finished before places had to be earned, and keeps the table that it had. Everybody has a rank, by
     * their unrounded rating, and the first is champion. `established` there means a deviation below 110.
     */
    ranksEverybody: boolean().notNull().default(false),
  },
  (table) => [uniqueIndex("seasons_ladder").on(table.pool, table.period)],
);

/** Links the anonymous id of somebody who deleted their data to their account, for the pair cap and for voids. */
export const departures = pgTable(
  "departures",
  {
    /** The anonymous id. */
    id: playerId().primaryKey(),
    /** A hash of the Discord id. */
    fingerprint: text().notNull(),
    forgetAt: instant().notNull(),
  },
  (table) => [
    index("departures_fingerprint").on(table.fingerprint),
    dueIndex("departures_forget_due", table.forgetAt),
  ],
);

export const ratingChanges = pgTable(
  "rating_changes",
  {
    /** Generated while the standing is locked, so it gives the order in which to recompute. */
    id: bigint({ mode: "number" }).primaryKey().generatedByDefaultAsIdentity(),
    ...ladderColumns(),
    gameId: text()
      .notNull()
      .references(() => games.id),
    playerId: playerId().notNull(),
    result: doublePrecision().$type<0 | 0.5 | 1>().notNull(),
    /** The first-move advantage in rating points, negative for the second player. */
    edge: doublePrecision().notNull(),
    /** The game was too short to earn points, or to count towards a place. */
    short: boolean().notNull().default(false),
    before: doublePrecision().notNull(),
    after: doublePrecision().notNull(),
    at: instant().notNull(),
    // The rest of the player's standing after this game, so that a recomputation can start here.
    /** Null marks the row as stale: it has to be recomputed before anything is built on it. */
    deviation: doublePrecision(),
    volatility: doublePrecision(),
    won: integer(),
    drawn: integer(),
    lost: integer(),
    streak: integer(),
    bestStreak: integer(),
    shortGames: integer().notNull().default(0),
  },
  (table) => [
    uniqueIndex("rating_changes_once").on(table.gameId, table.pool, table.playerId),
    index("rating_changes_player").on(table.playerId, table.pool, table.period, table.id),
    index("rating_changes_ladder").on(table.pool, table.period, table.id),
    index("rating_changes_stale").on(table.pool, table.id).where(sql`${table.deviation} is null`),
    check("rating_changes_result", sql`${table.result} in (0, 0.5, 1)`),
  ],
);
