import type { Position, Seat } from "./board.js";
import type { Rules } from "./rules.js";

/** Everything that is settled before the first move. A game is its set-up and its moves: see `replay`. */
export interface Setup {
  readonly rules: Rules;
  /** Null for the usual start, with `rules.seeds` in every house. No opening rule applies to a custom position. */
  readonly startPosition: Position | null;
}

/** The seat that makes the first move. */
export function firstSeat({ startPosition }: Setup): Seat {
  return startPosition?.turn ?? "south";
}

/** The most seeds in a starting position: those of the largest even start, which every board style can show. */
export const MAX_START_SEEDS = 84;

/** The start in which both sides have this row, from A to F. */
export function dealtStart(row: readonly number[]): Position {
  return { pits: [...row, 0, ...row, 0], turn: "south" };
}
