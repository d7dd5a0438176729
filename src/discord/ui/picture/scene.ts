import type { Pit, Seat } from "../../../kalah/board.js";

/** Seeds are numbered, so that each keeps its colour through a game. */
export type Seed = number;

/** A seed's place in a pit, or in the hand at `at` on the track. Places fill in order, so a resting seed never moves. */
export type Spot =
  { readonly pit: Pit; readonly place: number } | { readonly at: number; readonly place: number };

export interface Flight {
  readonly seed: Seed;
  readonly from: Spot;
  readonly to: Spot;
  /** How much of the way the seed has gone, from 0 to 1. */
  readonly share: number;
}

interface Loss {
  readonly pit: Pit;
  readonly seeds: number;
}

/** What a turn has done so far. */
export interface Marks {
  readonly began: readonly Pit[];
  readonly ended: readonly Pit[];
  /** The pits that the hand has moved on from. The track is lit from each of them to the next pit. */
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
