import { sql } from "drizzle-orm";
import {
  boolean,
  check,
  doublePrecision,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
} from "drizzle-orm/pg-core";
import { BOARD_STYLES, boardStyle, instant, isOneOf } from "./columns.js";

export const ALERT_CHOICES = ["channel", "dm", "none"] as const;

export const players = pgTable(
  "players",
  {
    /** The Discord id, until the person has their data deleted. */
    id: text().primaryKey(),
    /** Null once deleted. */
    name: text(),
    /** The username is unique on Discord, so it tells two people of one name apart. */
    username: text(),
    language: text(),
    /** An IANA name, in which the times that they type are read. */
    timeZone: text(),
    /** If this is null, the player gets the server's style. */
    boardStyle: boardStyle(),
    confirmMoves: boolean().notNull().default(false),
    /** The ids of their games by list number, from 1. A number stays with its game while that runs. */
    gameNumbers: jsonb().$type<(string | null)[]>().notNull().default([]),
    textMode: boolean().notNull().default(false),
    alerts: text({ enum: ALERT_CHOICES }).notNull().default("channel"),
    listedGlobally: boolean().notNull().default(false),
    /** Whether the daily puzzle, the vote game and the recap leave their name out. */
    unnamed: boolean().notNull().default(false),
    /** The highest computer level beaten without a hint or an undo. */
    bestLevel: integer(),
    /** The pages of the rules and the course that they have solved, such as "chains.2", with the latest last. */
    pagesSolved: jsonb().$type<string[]>().notNull().default([]),
    /** When the search time that this person has used will have been earned back. */
    searchRepaidAt: instant(),
    /** When they lately walked away from a game that they had sought. */
    noShows: jsonb().$type<number[]>().notNull().default([]),

    /** Their direct-message channel with the bot. Discord limits how fast channels may be opened. */
    dmChannelId: text(),
  },
  (table) => [
    check("players_alerts", isOneOf(table.alerts, ALERT_CHOICES)),
    check("players_board_style", isOneOf(table.boardStyle, BOARD_STYLES)),
  ],
);

/** A foreign key that cascades when data deletion replaces the player's id with an anonymous one. */
export const playerId = () => text().references(() => players.id, { onUpdate: "cascade" });

export const nicknames = pgTable(
  "nicknames",
  { playerId: playerId().notNull(), serverId: text().notNull(), name: text().notNull() },
  (table) => [primaryKey({ columns: [table.playerId, table.serverId] })],
);

export const blocks = pgTable(
  "blocks",
  // `blockedId` is not a foreign key: deleting one's data must not lift somebody else's block.
  {
    playerId: playerId().notNull(),
    blockedId: text().notNull(),
    /** True for an opponent found anywhere. It is in the key, so that a block by name cannot reveal who that was. */
    stranger: boolean().notNull().default(false),
  },
  (table) => [
    primaryKey({ columns: [table.playerId, table.blockedId, table.stranger] }),
    check("blocks_another", sql`${table.playerId} <> ${table.blockedId}`),
  ],
);

export const ATTEMPT_STATES = ["open", "solved", "failed"] as const;

export const puzzleAttempts = pgTable(
  "puzzle_attempts",
  {
    playerId: playerId().notNull(),
    /** For a player's own mistake, "own:" and its position. See club/coach/own-puzzles.ts. */
    puzzleId: text().notNull(),
    state: text({ enum: ATTEMPT_STATES }).notNull(),
    /** Correct moves so far. */
    step: integer().notNull().default(0),
    ratingChange: integer(),
    /** Whether the player asked for the puzzle's theme. */
    themed: boolean().notNull().default(false),
    startedAt: instant().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.playerId, table.puzzleId] }),
    index("puzzle_attempts_open").on(table.playerId).where(sql`${table.state} = 'open'`),
    check("puzzle_attempts_state", isOneOf(table.state, ATTEMPT_STATES)),
  ],
);

/** What has been learnt from people's first tries. A puzzle without a row has the rating in its file. */
export const puzzleRatings = pgTable("puzzle_ratings", {
  puzzleId: text().primaryKey(),
  rating: doublePrecision().notNull(),
  tries: integer().notNull(),
});
