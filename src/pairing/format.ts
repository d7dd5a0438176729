import type { Bye, Pairing, Progress } from "./progress.js";
import type { Result } from "./results.js";
import type { TieBreakName } from "./tie-breaks.js";

// What a tournament format must decide.

/** What happens next. Whatever is left out stays as it is. */
export interface Step {
  readonly pairings?: readonly Pairing[];
  readonly byes?: readonly Bye[];
  readonly round?: number;
  /** Set during the break between two rounds. */
  readonly nextRoundAt?: number;
  /** When to look again, if no game ends and nobody comes or goes before that. */
  readonly dueAt?: number;
  /** No further game will count. */
  readonly over?: boolean;
}

export interface Standing {
  readonly playerId: string;
  readonly points: number;
}

export interface TournamentFormat {
  /** Whether the organiser may choose the number of rounds. */
  readonly takesRounds: boolean;
  /** Whether the organiser may have each pairing played twice. */
  readonly takesTwice: boolean;
  /** In milliseconds. Null for a format that ends with its last round. */
  readonly length: { readonly min: number; readonly usual: number; readonly max: number } | null;
  readonly minEntrants: number;
  readonly maxEntrants: number;
  /** Compared in order when points are equal, the higher winning. */
  readonly tieBreaks: readonly TieBreakName[];
  /** How many rounds this many players play, or null for a format without. `asked` is the organiser's choice. */
  rounds(players: number, asked: number | null): number | null;
  takesLateEntry(progress: Progress, now: number): boolean;
  results(progress: Progress): Map<string, Result[]>;
  /** `active` is those who want to be paired, most points first. */
  next(progress: Progress, active: readonly Standing[], now: number): Step;
}
