import { facing, HOUSES, otherSeat, PIT_COUNT, type Pit, type Seat, STORE, seedsIn } from "./board.js";
import type { Rules } from "./rules.js";

export interface Capture {
  /** The facing house. */
  readonly from: Pit;
  /** Seeds taken from it, not counting the capturing seed. Zero only in an empty capture. */
  readonly seeds: number;
}

export interface Sowing {
  readonly pits: readonly number[];
  /** The pit that each seed fell in, in order. */
  readonly sown: readonly Pit[];
  readonly landing: Pit;
  readonly capture: Capture | null;
}

/** Sows one house and makes its capture. Whose turn is next, and whether the game ends, is decided in game.ts. */
export function sow(before: readonly number[], seat: Seat, house: Pit, rule: Rules["capture"]): Sowing {
  const pits = before.with(house, 0);
  const sown: Pit[] = [];
  let landing = house;
  while (sown.length < seedsIn(before, house)) {
    landing = (landing + 1) % PIT_COUNT;
    if (landing === STORE[otherSeat(seat)]) continue;
    pits[landing] = seedsIn(pits, landing) + 1;
    sown.push(landing);
  }

  const landedAlone = HOUSES[seat].includes(landing) && pits[landing] === 1;
  const from = facing(landing);
  const seeds = seedsIn(pits, from);
  if (!landedAlone || (seeds === 0 && rule === "standard")) return { pits, sown, landing, capture: null };

  pits[STORE[seat]] = seedsIn(pits, STORE[seat]) + seeds + 1;
  pits[landing] = 0;
  pits[from] = 0;
  return { pits, sown, landing, capture: { from, seeds } };
}
