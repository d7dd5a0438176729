import type { Pit, Seat } from "../../../kalah/board.js";

/** Seeds are numbered, so that each keeps its colour through a game. */
export type Seed = number;

/** A place in a pit, or in the hand when it is at `at`. Places fill in order, so a seed at rest never moves. */
export type Spot =
  { readonly pit: Pit; readonly place: number } | { readonly at: number; readonly place: number };

export interface Flight {
  readonly seed: Seed;
  readonly from: Spot;
  readonly to: Spot;
  /** How much of the way it has gone, from 0 to 1. */
  readonly share: number;
}

export interface Loss {
  readonly pit: Pit;
  readonly seeds: number;
}

/** What a turn has done so far. */
export interface Marks {
  readonly began: readonly Pit[];
  readonly ended: readonly Pit[];
  /** Each stands for the stretch of track from that pit to the next. */
  readonly passed: readonly Pit[];
  readonly captured: readonly Loss[];
  /** The leftovers that went to the stores when the game ended. */
  readonly swept: readonly Loss[];
  readonly gained: Readonly<Record<Seat, number>>;
  /** How far the players have come in changing seats, from 0 to 1, or null if the turn is no swap. */
  readonly swap: number | null;
}

/** Everything that one frame shows. */
export interface Scene {
  readonly pits: readonly (readonly Seed[])[];
  /** The seeds being sown. `at` is a pit's number, with a fraction on the way to the next. */
  readonly hand: { readonly at: number; readonly seeds: readonly Seed[] } | null;
  readonly flights: readonly Flight[];
  readonly marks: Marks;
  readonly turn: Seat | null;
  /** How far the replay has come, from 0 to 1, or null for the present position. */
  readonly progress: number | null;
}

export interface Frame {
  readonly scene: Scene;
  readonly ms: number;
}
