import { sql } from "drizzle-orm";
import { boolean, check, index, integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { FORMAT_NAMES } from "../../pairing/formats.js";
import { dueIndex, instant, isOneOf, postColumns, termsColumns, validRules } from "./columns.js";
import { playerId } from "./players.js";

export const TOURNAMENT_STATES = ["open", "running", "finished", "cancelled"] as const;

export const tournaments = pgTable(
  "tournaments",
  {
    ...postColumns(),
    ...termsColumns(),
    name: text(),
    organiserId: playerId().notNull(),
    format: text({ enum: FORMAT_NAMES }).notNull(),
    /** Whether each pairing plays a second game with seats exchanged. */
    twice: boolean().notNull(),
    rated: boolean().notNull(),
    threaded: boolean().notNull(),
    /** Null before the start, if it depends on the number of entrants. */
    rounds: integer(),
    round: integer().notNull().default(0),
    state: text({ enum: TOURNAMENT_STATES }).notNull().default("open"),
    /** Whether the winner has been named in a message of its own. */
    announced: boolean().notNull().default(false),
    createdAt: instant().notNull(),
    startsAt: instant(),
    /** When `advanceTournament` should next run. */
    dueAt: instant(),
  },
  (table) => [
    validRules("tournaments", table.rules),
    check("tournaments_format", isOneOf(table.format, FORMAT_NAMES)),
    check("tournaments_state", isOneOf(table.state, TOURNAMENT_STATES)),
    check("tournaments_round", sql`${table.round} between 0 and ${table.rounds}`),
    index("tournaments_server").on(table.serverId, table.createdAt),
    dueIndex("tournaments_due", table.dueAt),
    dueIndex("tournaments_redraw_due", table.redrawAt),
  ],
);

const tournamentId = () =>
  text()
    .notNull()
    .references(() => tournaments.id);

export const entrants = pgTable(
  "entrants",
  {
    tournamentId: tournamentId(),
    playerId: playerId().notNull(),
    /** Sort order: by time of joining before the start, and by rating after it. */
    seed: integer().notNull(),
    withdrawn: boolean().notNull().default(false),
  },
  (table) => [
    primaryKey({ columns: [table.tournamentId, table.playerId] }),
    index("entrants_player").on(table.playerId),
  ],
);

/** Points won without a game: by the player left unpaired, or one whose opponent has withdrawn. */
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
