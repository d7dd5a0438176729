import { type SQL, sql } from "drizzle-orm";
import {
  boolean,
  check,
  index,
  integer,
  jsonb,
  type PgColumn,
  pgTable,
  text,
  uniqueIndex,
} from "drizzle-orm/pg-core";
import type { Lines } from "../../kalah/reasons/reasons.js";
import { SIDES, type Side } from "../../kalah/sides.js";
import { FORMAT_NAMES } from "../../pairing/formats.js";
import { dueIndex, homeColumns, instant, isOneOf, termsColumns, validRules } from "./columns.js";
import { playerId } from "./players.js";
import { tournaments } from "./tournaments.js";

/** Rated, or the reason why not. */
export const STAKES = ["rated", "casual", "pair-cap", "barred", "voided"] as const;
export const DECIDED_ENDS = ["board", "resignation", "agreement", "time", "forfeit", "adjudicated"] as const;
export const END_REASONS = [
  ...DECIDED_ENDS,
  "aborted",
  "idle",
  "moderator",
  "undelivered",
  "unbegun",
] as const;
/** "board" waits for a board that is on its way, and "unreachable" for one that could not be delivered. */
export const PAUSE_REASONS = ["board", "unreachable", "outage", "clock-step"] as const;
export const OUTCOMES = [...SIDES, "draw"] as const;

/** A query must have this very condition, with no parameter in it, to use the indexes that have it. */
export function isVoidable({ stakes, outcome }: { stakes: PgColumn; outcome: PgColumn }): SQL {
  return sql`${stakes} = 'rated' and ${outcome} is not null`;
}

/** The games that show what moving first is worth. A query must have this very condition to use their index. */
export function isRatedFromEvenStart(table: Record<"stakes" | "outcome" | "startPosition", PgColumn>): SQL {
  return sql`${isVoidable(table)} and ${table.startPosition} is null`;
}

/** The key of that index. `finish` is left out, as it cannot change who wins. */
export function poolAndRulesOf({
  serverId,
  rules,
}: Record<"serverId" | "rules", PgColumn | SQL>): [SQL, SQL] {
  return [sql`coalesce(${serverId}, '')`, sql`(${rules} - 'finish')`];
}

/** A move that is shown but not played. It holds only while the game is at that step. */
export interface ShownMove {
  readonly step: number;
  readonly move: string;
}

/** An offer that the other player has turned down. It stands until the asker's next move. */
export interface Declined {
  readonly offer: "draw" | "takeback";
  readonly asker: Side;
}

export interface Match {
  readonly length: number;
  readonly rated: boolean;
  /** How many of its games the challenge said would be rated, if not all. */
  readonly ratedGames: number | null;
}

/** A game's place in a match, or in a run of rematches. */
export interface Series {
  /** The id of the series' first game, or of a match's challenge. */
  readonly id: string;
  /** From 1. */
  readonly number: number;
  /** Null for rematches, which have no end. */
  readonly match: Match | null;
  /** The points of this game's first and second player before it. */
  readonly first: number;
  readonly second: number;
}

/** Where a player asked for a game whose board is not posted there. */
export interface Origin {
  readonly serverId: string | null;
  readonly shardKey: number;
  readonly channelId: string;
  readonly locale: string;
  readonly canPost: boolean;
}

/** Who has switched a game to the picture style (true) or away from it (false). See club/games/pictures.ts. */
export type PictureChoices = Partial<Record<Side, boolean>>;

export const games = pgTable(
  "games",
  {
    ...homeColumns(),
    ...termsColumns(),
    /** Incremented by every change, so that a write based on an older read can be detected. */
    version: integer().notNull().default(0),
    /** False if each player has only their own board: private practice, or a game found anywhere. */
    shared: boolean().notNull().default(true),
    /**
     * Where each side asked for the game, or null for a side that asked where the shared board is. The whole value
     * is null for a direct challenge that both played from one place.
     */
    origins: jsonb().$type<Record<Side, Origin | null>>(),
    series: jsonb().$type<Series>(),
    pictures: jsonb().$type<PictureChoices>(),
    /** A null player is the computer, at `level`. */
    firstId: playerId(),
    secondId: playerId(),
    level: integer(),
    /** Whether its player had lost their last game against the computer when this one began. */
    afterLoss: boolean().notNull().default(false),
    aided: boolean().notNull().default(false),
    /** Whether the computer has moved at random, because its own move would have helped in a running game. */
    movedAtRandom: boolean().notNull().default(false),
    stakes: text({ enum: STAKES }).notNull(),
    tournamentId: text().references(() => tournaments.id),
    /** In a format without rounds, the game's number. */
    round: integer(),
    /** The format of its tournament. A tournament game without one has no no-show limit, only its clock. */
    format: text({ enum: FORMAT_NAMES }),
    moves: text().notNull().default(""),
    /** The move number on the buttons. Undo increments it too, so that none is ever used twice. */
    step: integer().notNull().default(0),
    drawOfferBy: text({ enum: SIDES }),
    takebackBy: text({ enum: SIDES }),
    declined: jsonb().$type<Declined>(),
    /** The step that the last takeback led to, and the moves that it undid. */
    takebackStep: integer(),
    undone: text(),
    hint: jsonb().$type<ShownMove & { readonly guess?: boolean; readonly lines?: Lines }>(),
    /** Every hint given, as the moves before it and then its own. The game followed those that it begins with. */
    hinted: jsonb().$type<string[]>(),
    /** Each side's time when its turn begins. */
    firstMs: integer().notNull(),
    secondMs: integer().notNull(),
    startedAt: instant().notNull(),
    turnStartedAt: instant().notNull(),
    deadline: instant(),
    /** Since when the clock has been stopped, and why. club/games/pauses.ts gives that time back. */
    pausedAt: instant(),
    pauseReason: text({ enum: PAUSE_REASONS }),
    /** When the player on turn is next to be alerted. */
    alertAt: instant(),
    thinkAt: instant(),
    /** Each player's last click in a running game whose result would ping them. See club/games/clicks.ts. */
    firstClickedAt: instant(),
    secondClickedAt: instant(),
    endedAt: instant(),
    endReason: text({ enum: END_REASONS }),
    /** Whose click ended the game. Null if nobody's did, or if that was not recorded. */
    endedBy: text({ enum: SIDES }),
    outcome: text({ enum: OUTCOMES }),
  },
  (table) => [
    validRules("games", table.rules),
    check("games_moves", sql`${table.moves} ~ '^[A-Fa-f*]*$' and ${table.step} >= length(${table.moves})`),
    check("games_two_people", sql`${table.firstId} <> ${table.secondId}`),
    check("games_two_players", sql`num_nonnulls(${table.firstId}, ${table.secondId}, ${table.level}) = 2`),
    check("games_computer_unrated", sql`${table.level} is null or ${table.stakes} = 'casual'`),
    check("games_stakes", isOneOf(table.stakes, STAKES)),
    check("games_draw_offer", isOneOf(table.drawOfferBy, SIDES)),
    check("games_takeback", isOneOf(table.takebackBy, SIDES)),
    check("games_ended_by", isOneOf(table.endedBy, SIDES)),
    check("games_end_reason", isOneOf(table.endReason, END_REASONS)),
    check("games_outcome", isOneOf(table.outcome, OUTCOMES)),
    check("games_ended", sql`(${table.endedAt} is null) = (${table.endReason} is null)`),
    check(
      "games_decided",
      sql`(${table.outcome} is not null) = (${isOneOf(table.endReason, DECIDED_ENDS)} is true)`,
    ),
    // A running game waits for either a player's deadline or the computer's move, so none can be stuck.
    check("games_never_stuck", sql`num_nonnulls(${table.deadline}, ${table.thinkAt}, ${table.endedAt}) = 1`),
    check("games_round", sql`(${table.tournamentId} is null) = (${table.round} is null)`),
    index("games_first").on(table.firstId, table.startedAt),
    index("games_second").on(table.secondId, table.startedAt),
    index("games_running").on(table.serverId).where(sql`${table.endedAt} is null`),
    index("games_finished").on(table.serverId, table.endedAt).where(sql`${table.outcome} is not null`),
    index("games_openings")
      .on(table.serverId, table.rules, sql`coalesce(${table.startPosition}, '')`, table.endedAt)
      .where(sql`${table.outcome} is not null and ${table.level} is null`),
    index("games_first_moves")
      .on(...poolAndRulesOf(table), table.endedAt)
      .where(isRatedFromEvenStart(table)),
    index("games_series").on(sql`(${table.series} ->> 'id')`).where(sql`${table.series} is not null`),
    index("games_voidable").on(table.serverId, table.startedAt).where(isVoidable(table)),
    index("games_voidable_first").on(table.serverId, table.firstId, table.startedAt).where(isVoidable(table)),
    index("games_voidable_second")
      .on(table.serverId, table.secondId, table.startedAt)
      .where(isVoidable(table)),
    uniqueIndex("games_pairing")
      .on(table.tournamentId, table.round, table.firstId)
      .where(sql`${table.tournamentId} is not null`),
    dueIndex("games_deadline_due", table.deadline),
    dueIndex("games_alert_due", table.alertAt),
    dueIndex("games_think_due", table.thinkAt),
  ],
);
