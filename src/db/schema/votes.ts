import { sql } from "drizzle-orm";
import {
  boolean,
  check,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
} from "drizzle-orm/pg-core";
import { dueIndex, instant, shardKey } from "./columns.js";
import { playerId } from "./players.js";

/** A server's game against the computer, as South under the default rules. Once over, it is in `games` too, by the same id. */
export const voteGames = pgTable(
  "vote_games",
  {
    id: text().primaryKey(),
    serverId: text().notNull(),
    shardKey: shardKey(),
    level: integer().notNull(),
    moves: text().notNull().default(""),
    /** The best moves at each step of the game where the server's choice mattered. */
    best: jsonb().$type<Record<number, string>>().notNull().default({}),
    /** How many people are expected to vote on a move. */
    turnout: integer().notNull(),
    /** How many turns in a row one person has decided early. */
    soloTurns: integer().notNull().default(0),
    /** True from when the vote game is switched off until it is resumed. */
    stopped: boolean().notNull().default(false),
    startedAt: instant().notNull(),
    /** When the first vote on this move came, plus the outages since. */
    openedAt: instant(),
    /** When the server's move is played, or the computer's. Null while the game waits for a first vote. */
    dueAt: instant(),
    endedAt: instant(),
  },
  (table) => [
    check("vote_games_moves", sql`${table.moves} ~ '^[A-Fa-f]*$'`),
    index("vote_games_server").on(table.serverId),
    uniqueIndex("vote_games_running").on(table.serverId).where(sql`${table.endedAt} is null`),
    dueIndex("vote_games_due", table.dueAt),
  ],
);

export const votes = pgTable(
  "votes",
  {
    gameId: text()
      .notNull()
      .references(() => voteGames.id, { onDelete: "cascade" }),
    /** How many moves the game had. */
    step: integer().notNull(),
    playerId: playerId().notNull(),
    /** The move voted for, and then the voter's choices for the extra moves that it leads to. */
    moves: text().notNull(),
    at: instant().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.gameId, table.step, table.playerId] }),
    index("votes_player").on(table.playerId),
  ],
);
