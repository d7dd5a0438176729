import { sql } from "drizzle-orm";
import { boolean, check, index, integer, jsonb, pgTable, real, text, uniqueIndex } from "drizzle-orm/pg-core";
import { dueIndex, homeColumns, instant, isOneOf, termsColumns, validRules } from "./columns.js";
import type { Series } from "./games.js";
import { playerId } from "./players.js";

export const FIRST_CHOICES = ["me", "opponent", "random"] as const;
/**
 * A challenge is "withdrawn" because of another game of its author's, "barred" because one of its players was, and
 * "disallowed" because its channel no longer allows games.
 */
export const CHALLENGE_STATES = [
  "open",
  "accepted",
  "declined",
  "cancelled",
  "withdrawn",
  "expired",
  "barred",
  "disallowed",
] as const;

export const MATCH_LENGTHS = [2, 4] as const;

export const challenges = pgTable(
  "challenges",
  {
    ...homeColumns(),
    channelId: text().notNull(),
    /** The channel that holds the thread, if it was made in one. */
    parentId: text(),
    /** False where the bot can only reply, so that the game's board will have to do the same. */
    canPost: boolean().notNull(),
    ...termsColumns(),
    challengerId: playerId().notNull(),
    /** Null while anybody may accept, and for an opponent found anywhere. */
    opponentId: playerId(),
    first: text({ enum: FIRST_CHOICES }).notNull(),
    rated: boolean().notNull(),
    /** Whether the game will move to a thread of its own. */
    threaded: boolean().notNull(),
    rematchOf: text(),
    /** Null for a single game. */
    matchLength: integer(),
    /** For a rematch: the running score when it was offered. */
    series: jsonb().$type<Series>(),
    /** How many of its games the message says will be rated, if the pair cap leaves fewer than all. */
    ratedGames: integer(),
    /** A seek is an open challenge whose message only its author sees. */
    seek: boolean().notNull().default(false),
    /** The author's own locale, for a seek's message. */
    ownLocale: text(),
    /** Names the place and the terms, for pairing. Null unless the challenge is open to the people there. */
    pairingKey: text(),
    /** The author's rating where they asked. */
    rating: real(),
    /** Set once a seek has been widened to every server: the author's global rating. */
    anywhereRating: real(),
    /** The game that it was paired into. One that is accepted by hand gives the game its own id. */
    gameId: text(),
    /** When an opponent is next looked for, and the server's role pinged if there is none. */
    searchAt: instant(),

    state: text({ enum: CHALLENGE_STATES }).notNull().default("open"),
    createdAt: instant().notNull(),
    /** When an open challenge expires, or a closed one is deleted. */
    dueAt: instant().notNull(),
  },
  (table) => [
    validRules("challenges", table.rules),
    check("challenges_state", isOneOf(table.state, CHALLENGE_STATES)),
    check("challenges_first", isOneOf(table.first, FIRST_CHOICES)),
    check("challenges_two_people", sql`${table.challengerId} <> ${table.opponentId}`),
    uniqueIndex("challenges_one_rematch")
      .on(table.rematchOf)
      .where(sql`${table.state} in ('open', 'accepted')`),
    index("challenges_challenger").on(table.challengerId, table.createdAt),
    index("challenges_opponent").on(table.opponentId),
    index("challenges_pairing")
      .on(table.pairingKey, table.rating, table.createdAt)
      .where(sql`${table.state} = 'open' and ${table.pairingKey} is not null`),
    index("challenges_anywhere")
      .on(table.clockMs, table.anywhereRating, table.createdAt)
      .where(sql`${table.state} = 'open' and ${table.anywhereRating} is not null`),
    index("challenges_waiting")
      .on(table.serverId, table.createdAt)
      .where(sql`${table.state} = 'open' and ${table.opponentId} is null`),
    dueIndex("challenges_search_due", table.searchAt),

    index("challenges_due").on(table.dueAt),
  ],
);
