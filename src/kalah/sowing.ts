import { facing, HOUSES, otherSeat, PIT_COUNT, type Pit, type Seat, STORE, seedsIn } from "./board.js";
import type { Rules } from "./rules.js";

export interface Capture {
  /** The house that was captured, which faces the one where the last seed fell. */
  readonly from: Pit;
  /** The seeds taken from that house, without the capturing seed. Zero only in an empty capture. */
  readonly seeds: number;
}

/** In avalanche: a house where the last seed met others, and which was emptied and sown on. */
export interface Relay {
  readonly house: Pit;
  /** The seeds taken from the house, including the one that had just landed. */
  readonly seeds: number;
}

export interface Sowing {
  readonly pits: readonly number[];
  /** The pit that each seed fell in, in order, through all the relays. */
  readonly sown: readonly Pit[];
  readonly landing: Pit;
  readonly relays: readonly Relay[];
  readonly capture: Capture | null;
}

/**
 * Sows one house, and makes its capture or its relays. Whose turn is next, and whether the game ends, is
 * decided in game.ts.
 */
export function sow(before: readonly number[], seat: Seat, house: Pit, rule: Rules["capture"]): Sowing {
  const pits = [...before];
  const sown: Pit[] = [];
  const relays: Relay[] = [];
  let landing = sowOnce(pits, seat, house, sown);
  if (rule === "avalanche") {
    // The loop always ends, because every lap of the board leaves a seed in the store.
    while (landing !== STORE[seat] && seedsIn(pits, landing) > 1) {
      relays.push({ house: landing, seeds: seedsIn(pits, landing) });
      landing = sowOnce(pits, seat, landing, sown);
    }
    return { pits, sown, landing, relays, capture: null };
  }

  const landedAlone = HOUSES[seat].includes(landing) && pits[landing] === 1;
  const from = facing(landing);
  const seeds = seedsIn(pits, from);
  if (!landedAlone || (seeds === 0 && rule === "standard"))
    return { pits, sown, landing, relays, capture: null };

  pits[STORE[seat]] = seedsIn(pits, STORE[seat]) + seeds + 1;
  pits[landing] = 0;
  pits[from] = 0;
  return { pits, sown, landing, relays, capture: { from, seeds } };
}

/** Empties `house` into the pits after it, adds those to `sown`, and returns the last one. */
function sowOnce(pits: number[], seat: Seat, house: Pit, sown: Pit[]): Pit {
  const end = sown.length + seedsIn(pits, house);
  pits[house] = 0;
  let pit = house;
  while (sown.length < end) {
    pit = (pit + 1) % PIT_COUNT;
    if (pit === STORE[otherSeat(seat)]) continue;
    pits[pit] = seedsIn(pits, pit) + 1;
    sown.push(pit);
  }
  return pit;
}
