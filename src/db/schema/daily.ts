import { boolean, check, index, integer, jsonb, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { instant, isOneOf } from "./columns.js";
import { ATTEMPT_STATES, playerId } from "./players.js";

// A day is counted as in club/times/calendar.ts.

/** A person's tries at a day's puzzle. The row is made by their first move. */
export const dailyAttempts = pgTable(
  "daily_attempts",
  {
    playerId: playerId().notNull(),
    day: integer().notNull(),
    state: text({ enum: ATTEMPT_STATES }).notNull(),
    /** Correct moves so far. */
    step: integer().notNull(),
    /** The wrong moves. Each has cost a try. */
    misses: jsonb().$type<{ step: number; move: string }[]>().notNull(),
    /** Null until the first try has ended, and for a puzzle that they had met before. */
    ratingChange: integer(),
    /** The channels in which they have shared the result. */
    sharedIn: jsonb().$type<string[]>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.playerId, table.day] }),
    check("daily_attempts_state", isOneOf(table.state, ATTEMPT_STATES)),
  ],
);

/** Who has solved a day's puzzle, in each server that counts them. */
export const dailySolvers = pgTable(
  "daily_solvers",
  {
    serverId: text().notNull(),
    day: integer().notNull(),
    playerId: playerId().notNull(),
    tries: integer().notNull(),
    at: instant().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.serverId, table.day, table.playerId] }),
    index("daily_solvers_player").on(table.playerId),
  ],
);

/** The days whose puzzle was posted or solved in a server. Its streak is read from these. */
export const dailyDays = pgTable(
  "daily_days",
  { serverId: text().notNull(), day: integer().notNull(), solved: boolean().notNull() },
  (table) => [primaryKey({ columns: [table.serverId, table.day] })],
);
