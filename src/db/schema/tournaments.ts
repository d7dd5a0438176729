import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  check,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
} from "drizzle-orm/pg-core";
import { FORMAT_NAMES } from "../../pairing/formats.js";
import type { Stop } from "../../pairing/outages.js";
import { ENTRANT_STATUSES } from "../../pairing/progress.js";
import { dueIndex, homeColumns, instant, isOneOf, termsColumns, validRules } from "./columns.js";
import { organisingColumns } from "./organising.js";
import { playerId } from "./players.js";

export const TOURNAMENT_STATES = ["open", "running", "finished", "cancelled"] as const;

export const tournaments = pgTable(
  "tournaments",
  {
    ...homeColumns(),
    channelId: text().notNull(),
    ...termsColumns(),
    ...organisingColumns(),
    /** Null for the weekly arena of a server's programme. */
    organiserId: playerId(),
    format: text({ enum: FORMAT_NAMES }).notNull(),
    /** Whether each pairing plays a second game with seats exchanged. */
    twice: boolean().notNull(),
    rated: boolean().notNull(),
    threaded: boolean().notNull(),
    /** Null before the start, if it depends on the number of entrants, and in a format without rounds. */
    rounds: integer(),
    /** The latest round, or in a format without rounds the number of the latest game. */
    round: integer().notNull().default(0),
    /** An arena's games up to this number began under an earlier scoring, and keep it. */
    oldScoringUpTo: integer().notNull().default(0),
    state: text({ enum: TOURNAMENT_STATES }).notNull().default("open"),

    createdAt: instant().notNull(),
    /** The length of a format without rounds. It ends at `endsAt`, this long after `startedAt` not counting outages. */
    lengthMs: bigint({ mode: "number" }),
    startedAt: instant(),
    endsAt: instant(),
    /** Set during the break between two rounds. */
    nextRoundAt: instant(),
    /** Set after the last game, while those who have had no move to make are asked whether they are there. */
    rollCallEndsAt: instant(),
    /** The times in which it stood still, oldest first. */
    outages: jsonb().$type<readonly Stop[]>().notNull().default([]),
    /** Set during the recess after a long outage, while the players are asked whether they are back. */
    recalledAt: instant(),
    /** Whoever changes one of its finished games sets a new value, so that every process looks for the change. */
    revision: text(),
    endedAt: instant(),
    /** When `advanceTournament` should next run. */
    dueAt: instant(),
  },
  (table) => [
    validRules("tournaments", table.rules),
    check("tournaments_format", isOneOf(table.format, FORMAT_NAMES)),
    check("tournaments_state", isOneOf(table.state, TOURNAMENT_STATES)),
    check("tournaments_round", sql`${table.round} between 0 and ${table.rounds}`),
    check(
      "tournaments_never_stuck",
      sql`${table.dueAt} is not null or ${table.state} in ('finished', 'cancelled')`,
    ),
    index("tournaments_server").on(table.serverId, table.createdAt),
    dueIndex("tournaments_due", table.dueAt),
  ],
);

export const tournamentId = () =>
  text()
    .notNull()
    .references(() => tournaments.id);

/** An "excluded" entrant was removed before the start, and so is in no table. */
const STATUSES = [...ENTRANT_STATUSES, "excluded"] as const;

export const entrants = pgTable(
  "entrants",
  {
    tournamentId: tournamentId(),
    playerId: playerId().notNull(),
    /** Sort order: by time of joining before the start, and by rating after it. */
    seed: integer().notNull(),
    status: text({ enum: STATUSES }).notNull().default("playing"),
    statusAt: instant(),
    /** Whether they joined after the start. */
    late: boolean().notNull().default(false),
    /** When they last pressed "I'm here". */
    answeredAt: instant(),
    /** Their rank in a finished tournament, if they have one. */
    place: integer(),
  },
  (table) => [
    primaryKey({ columns: [table.tournamentId, table.playerId] }),
    check("entrants_status", isOneOf(table.status, STATUSES)),
    index("entrants_player").on(table.playerId),
  ],
);

/**
 * Points won without a game, by a player who is unpaired or whose opponent is away. A row with no points stands
 * for a missed return game.
 */
export const byes = pgTable(
  "byes",
  {
    tournamentId: tournamentId(),
    round: integer().notNull(),
    playerId: playerId().notNull(),
    points: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.tournamentId, table.round, table.playerId] })],
);
