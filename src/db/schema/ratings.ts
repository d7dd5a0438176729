import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  check,
  doublePrecision,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
} from "drizzle-orm/pg-core";
import { instant } from "./columns.js";
import { games } from "./games.js";
import { playerId } from "./players.js";

/** One leaderboard: a server's id or "global", and a season, a week, a month or "puzzles". */
const ladderColumns = () => ({ pool: text().notNull(), period: text().notNull() });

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
    listed: boolean().notNull(),
    playedAt: instant().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.playerId, table.pool, table.period] }),
    index("standings_order")
      .on(table.pool, table.period, table.score, table.playerId)
      .where(sql`${table.listed}`),
    check("standings_counts", sql`least(${table.won}, ${table.drawn}, ${table.lost}) >= 0`),
    check("standings_deviation", sql`${table.deviation} between 45 and 500`),
  ],
);

/**
 * How many listed players have each whole score, so that a rank is a short sum on a ladder of any size.
 * Triggers on `standings` keep it up to date.
 */
export const scoreBands = pgTable(
  "score_bands",
  { ...ladderColumns(), band: integer().notNull(), players: integer().notNull() },
  (table) => [primaryKey({ columns: [table.pool, table.period, table.band] })],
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
  },
  (table) => [
    uniqueIndex("rating_changes_once").on(table.gameId, table.pool, table.playerId),
    index("rating_changes_player").on(table.playerId, table.pool, table.period, table.id),
    index("rating_changes_ladder").on(table.pool, table.period, table.id),
    index("rating_changes_stale").on(table.pool, table.id).where(sql`${table.deviation} is null`),
    check("rating_changes_result", sql`${table.result} in (0, 0.5, 1)`),
  ],
);
