import type { Clock } from "./clock.js";
import type { Bye, Pairing, Progress } from "./progress.js";
import type { Result } from "./results.js";
import type { TieBreakName } from "./tie-breaks.js";

/** What a tournament does next. Whatever is left out stays as it is. */
export interface Changes {
  readonly pairings?: readonly Pairing[];
  readonly byes?: readonly Bye[];
  readonly round?: number;
  /** When the next round begins, if this is the break between two rounds. */
  readonly nextRoundAt?: number;
}

/**
 * Either no further game will count, or the tournament is looked at again by `dueAt`, even if no game ends and nobody
 * comes or goes. There is no third case, so none can be stuck.
 */
export type Step = Changes &
  ({ readonly over: true; readonly dueAt?: never } | { readonly over?: false; readonly dueAt: number });

export interface Standing {
  readonly playerId: string;
  readonly points: number;
}

/** Latecomers may join until this round begins, or until this time. */
export type EntryDeadline = { readonly round: number } | { readonly at: number };

/** A time in which a player gets no game. */
export interface Cooldown {
  readonly since: number;
  readonly until: number;
}

export interface TournamentFormat {
  /** Whether the organiser may choose the number of rounds. */
  readonly takesRounds: boolean;
  /** Whether the organiser may have each pairing played twice. */
  readonly takesTwice: boolean;
  /** The lengths that an organiser may choose, in milliseconds. Null for a format that ends with its last round. */
  readonly length: { readonly min: number; readonly usual: number; readonly max: number } | null;
  readonly minEntrants: number;
  readonly maxEntrants: number;
  /** The tie-breaks for equal points, in the order in which they are compared. The higher value wins. */
  readonly tieBreaks: readonly [TieBreakName, TieBreakName];
  /** Everybody meets everybody, so there is a crosstable, and a removed player loses every game. */
  readonly allPlayAll?: true;
  /** A player's next game starts within seconds of their last, so the table changes all the time. */
  readonly continuous?: true;
  /** Players get one reminder a day that lists their games, and no ping for each game. */
  readonly remindsDaily?: true;
  /** The stores decide the games that are still running at the end. */
  readonly adjudicates?: true;
  /** The games that are still running at the end get this long to finish. Only then do the stores decide them. */
  readonly overtime?: { readonly ms: number };
  /** A draw gives points only if it was played out. */
  readonly unpaidAgreedDraws?: true;
  /** Limits the organiser to clocks of one speed. `usual` is for an organiser who names no clock. */
  readonly clocks?: { readonly speed: "fast" | "daily"; readonly usual: Clock };
  /** How long either player has for their first move. */
  noShowMs(clock: Clock): number;
  /** How many rounds this many players play, or null for a format without. `asked` is the organiser's choice. */
  rounds(players: number, asked: number | null): number | null;
  /** Until when latecomers may join, or null if nobody may join after the start. */
  entryDeadline(progress: Progress): EntryDeadline | null;
  /** A round's pairings, in a format where the seeding alone decides them. */
  schedule?(seeding: readonly string[], round: number): Pairing[];
  /** Whether a player's next game counts double, in a format that rewards streaks. */
  isOnStreak?(own: readonly Result[]): boolean;
  /** A player's latest cooldown, in a format that gives one for giving up games. It may be over. */
  cooldown?(progress: Progress, playerId: string): Cooldown | null;
  results(progress: Progress): Map<string, readonly Result[]>;
  /** Decides the tournament's next step. `active` holds the players who want to be paired, most points first. */
  next(progress: Progress, active: readonly Standing[], now: number): Step;
}
