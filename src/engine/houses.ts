import { HOUSES, otherSeat, type Position, type Seat, STORE, seedsIn } from "../kalah/board.js";
import type { RuleKey, Rules } from "../kalah/rules.js";
import { RULE_KEYS } from "../kalah/rules.js";
import * as packing from "./packing.js";
import { expandRelays } from "./relays.js";

// The engine sees only the twelve houses, from the mover's seat. It searches for the mover's gain: the seeds
// that they will store from here on, minus those that the opponent will. Three houses are packed into one
// integer (a group), ten bits each, so that a sowing is four additions.

const { CHILD_SIZE, FRAME_SIZE, GAIN, HOUSE, SCORE, SIGN, SOWINGS } = packing;
const { filledHouses, rowOffset, rowSum, seedsAt } = packing;

/** The mover's first and last three houses, then the opponent's. Hot loops call them a0, a1, b0 and b1. */
export type Houses = readonly [number, number, number, number];

/** The rule options that the search needs (`capture`, `ending` and `leftovers`), as four bits. */
export type Variant = number;
const EMPTY_CAPTURE = 1;
export const UNCOUNTED = 2;
const NO_MOVE = 4;
const FEEDING = 8;
/** Feeding always comes with NO_MOVE, and avalanche never does, so the two can share a bit. */
const AVALANCHE = FEEDING;

export function isAvalanche(variant: Variant): boolean {
  return (variant & (NO_MOVE | FEEDING)) === AVALANCHE;
}

/**
 * What each rule value adds to the variant. A new option or value does not compile until it is listed here.
 * Use zero only if `expand` needs no change for it: `seeds` affects just the start, opening.ts applies
 * `opening`, and the engine values every game as if it were played out, whatever its `finish`.
 */
const VARIANT_BITS: { readonly [Key in RuleKey]: Readonly<Record<Rules[Key], number>> } = {
  seeds: { 3: 0, 4: 0, 5: 0, 6: 0, 7: 0 },
  capture: { standard: 0, empty: EMPTY_CAPTURE, avalanche: AVALANCHE },
  ending: { "either-empty": 0, "no-move": NO_MOVE, feeding: NO_MOVE | FEEDING },
  leftovers: { owner: 0, uncounted: UNCOUNTED },
  opening: { free: 0, pie: 0, "no-store": 0, "no-repeat": 0 },
  finish: { majority: 0, "play-out": 0 },
};

export function variantOf(rules: Rules): Variant {
  const bitsOf = <Key extends RuleKey>(key: Key): number => VARIANT_BITS[key][rules[key]];
  return RULE_KEYS.reduce((variant, key) => variant | bitsOf(key), 0);
}

export function housesOf({ pits }: Position, mover: Seat): Houses {
  const group = (seat: Seat, from: number): number =>
    HOUSES[seat]
      .slice(from, from + 3)
      .reduce((sum, house, index) => sum + (seedsIn(pits, house) << (10 * index)), 0);
  return [group(mover, 0), group(mover, 3), group(otherSeat(mover), 0), group(otherSeat(mover), 3)];
}

export function leadOf({ pits }: Position, seat: Seat): number {
  return seedsIn(pits, STORE[seat]) - seedsIn(pits, STORE[otherSeat(seat)]);
}

export function seedsInPlay([a0, a1, b0, b1]: Houses): number {
  return rowSum(a0, a1) + rowSum(b0, b1);
}

export { CHILD_SIZE, FRAME_SIZE, GAIN, HOUSE, rowSum, SCORE, SIGN } from "./packing.js";

/**
 * A search stack with room for 2,048 moves. No line is longer, as each move stores a seed or brings one nearer a store.
 */
export function newStack(): Int32Array {
  return new Int32Array(FRAME_SIZE * 2048);
}

function canFeed(low: number, high: number): boolean {
  for (let house = 0; house < 6; house++) if (seedsAt(low, high, house) > 6 - house) return true;
  return false;
}

/**
 * Generates the legal moves, nearest the store first. Writes their children from `at` on, and returns the end offset.
 * A child is worth GAIN + SIGN × its own value: SIGN is 1 for an extra move, -1 when the turn passes,
 * and 0 when the game is over, in which case GAIN includes the sweep.
 */
export function expand(
  variant: Variant,
  stack: Int32Array,
  at: number,
  a0: number,
  a1: number,
  b0: number,
  b1: number,
): number {
  if (isAvalanche(variant)) return expandRelays((variant & UNCOUNTED) === 0, stack, at, a0, a1, b0, b1);
  const mustFeed = (variant & FEEDING) !== 0 && (b0 | b1) === 0 && canFeed(a0, a1);
  let end = at;
  for (let left = filledHouses(a0, a1); left !== 0; ) {
    const house = 31 - Math.clz32(left);
    left ^= 1 << house;
    const seeds = seedsAt(a0, a1, house);
    if (mustFeed && seeds <= 6 - house) continue;
    const sowing = (house * 256 + seeds) * 8;
    let mine0 = a0 + (SOWINGS[sowing] as number);
    let mine1 = a1 + (SOWINGS[sowing + 1] as number);
    let theirs0 = b0 + (SOWINGS[sowing + 2] as number);
    let theirs1 = b1 + (SOWINGS[sowing + 3] as number);
    let gain = SOWINGS[sowing + 4] as number;
    const landing = SOWINGS[sowing + 5] as number;

    const taken = seedsAt(theirs0, theirs1, 5 - landing);
    // Each of these three is zero if its condition for a capture holds.
    const beyondRow = (5 - landing) >> 31;
    const notAlone = seedsAt(mine0, mine1, landing) ^ 1;
    const nothingToTake = (taken + (variant & EMPTY_CAPTURE) - 1) >> 31;
    if ((beyondRow | notAlone | nothingToTake) === 0) {
      gain += taken + 1;
      if (landing < 3) {
        mine0 -= 1 << (10 * landing);
        theirs1 -= taken << (20 - 10 * landing);
      } else {
        mine1 -= 1 << (10 * landing - 30);
        theirs0 -= taken << (50 - 10 * landing);
      }
    }

    const offset = rowOffset(landing);
    let sign = 1 - offset;
    if ((mine0 | mine1) === 0 || (theirs0 | theirs1) === 0) {
      const isOver = (variant & NO_MOVE) === 0 || (sign > 0 ? mine0 | mine1 : theirs0 | theirs1) === 0;
      if (isOver) sign = 0;
      if (isOver && (variant & UNCOUNTED) === 0) gain += rowSum(mine0, mine1) - rowSum(theirs0, theirs1);
    }
    stack[end + offset] = mine0;
    stack[end + offset + 1] = mine1;
    stack[end + 2 - offset] = theirs0;
    stack[end + 3 - offset] = theirs1;
    stack[end + GAIN] = gain;
    stack[end + SIGN] = sign;
    stack[end + HOUSE] = house;
    end += CHILD_SIZE;
  }
  return end;
}

/** The SCORE that marks a child as already tried. */
export const TRIED = -0x3fffffff;

/**
 * The untried child with the highest score, or -1. Most nodes cut off after one child, so sorting would be
 * wasted.
 */
export function nextChild(stack: Int32Array, at: number, end: number): number {
  let best = -1;
  let bestScore = TRIED;
  for (let child = at; child < end; child += CHILD_SIZE) {
    const score = stack[child + SCORE] as number;
    if (score > bestScore) {
      best = child;
      bestScore = score;
    }
  }
  return best;
}
