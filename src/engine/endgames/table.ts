import type { Variant } from "../houses.js";

// The mover's gain in every position with few seeds in play, at half a byte a position.
//
// Positions with the same number of seeds in each row form a block, and within it a position's index comes from
// the ranks of its two rows. A gain has the parity of the seeds in play, so a code counts steps of two from a base that
// depends on the block. The lowest and highest codes, which one position in a hundred has, mean "at most" and "at least".

/** An endgame table is plain data in shared memory, so that every thread sees the same table grow. */
export interface EndgameTable {
  readonly variant: Variant;
  /** The most seeds in play that the table has room for. */
  readonly capacity: number;
  readonly codes: Uint8Array;
  /** One number, for `Atomics`: the codes are complete up to this many seeds. */
  readonly filled: Int32Array;
}

export const MAX_TABLE_SEEDS = 24;
export const LOWEST_CODE = 0;
export const HIGHEST_CODE = 15;

/** `WAYS[houses * 32 + seeds]` is the number of ways to put fewer than `seeds` seeds into that many houses. */
const WAYS = new Int32Array(7 * 32);
for (let houses = 0; houses <= 6; houses++) {
  for (let seeds = 1; seeds < 32; seeds++) {
    const at = houses * 32 + seeds;
    WAYS[at] = houses === 0 ? 1 : (WAYS[at - 1] as number) + (WAYS[at - 32] as number);
  }
}

/** How many different rows hold exactly this many seeds. */
export function rowCount(seeds: number): number {
  return WAYS[5 * 32 + seeds + 1] as number;
}

/** Multiplying a group by this turns its three counts into running totals. */
const RUNNING_TOTALS = 1 | (1 << 10) | (1 << 20);

/** A row's rank among the rows with as many seeds. Sowing within the row always lowers its rank. */
export function rankOf(low: number, high: number): number {
  const first = Math.imul(low, RUNNING_TOTALS);
  const three = (first >> 20) & 31;
  const second = Math.imul(high + three, RUNNING_TOTALS);
  return (
    (first & 31) +
    (WAYS[64 + ((first >> 10) & 31)] as number) +
    (WAYS[96 + three] as number) +
    (WAYS[128 + (second & 31)] as number) +
    (WAYS[160 + ((second >> 10) & 31)] as number)
  );
}

/** The index of each block's first position, at `mine * 32 + theirs`. An empty row ends the game, so it has no block. */
const BLOCK_STARTS = new Int32Array(32 * 32);
/** The bytes that hold all positions with up to so many seeds. */
const BYTES = [0, 0];
for (let seeds = 2, index = 0; seeds <= MAX_TABLE_SEEDS; seeds++) {
  for (let mine = 1; mine < seeds; mine++) {
    BLOCK_STARTS[mine * 32 + seeds - mine] = index;
    index += rowCount(mine) * rowCount(seeds - mine);
  }
  index += index & 1;
  BYTES[seeds] = index / 2;
}

export function tableBytes(seeds: number): number {
  return BYTES[seeds] as number;
}

/** An empty table. The system gives it real memory only as it is filled. */
export function newTable(variant: Variant, capacity: number): EndgameTable {
  const codes = new Uint8Array(new SharedArrayBuffer(tableBytes(capacity)));
  return { variant, capacity, codes, filled: new Int32Array(new SharedArrayBuffer(4)) };
}

export function filledSeeds({ filled }: EndgameTable): number {
  return Atomics.load(filled, 0);
}

/** The codes of the positions with exactly this many seeds. */
export function layerOf({ codes }: EndgameTable, seeds: number): Uint8Array {
  return codes.subarray(tableBytes(seeds - 1), tableBytes(seeds));
}

export function indexOf(
  a0: number,
  a1: number,
  b0: number,
  b1: number,
  mine: number,
  theirs: number,
): number {
  return (
    ((BLOCK_STARTS[mine * 32 + theirs] as number) +
      Math.imul(rankOf(a0, a1), rowCount(theirs)) +
      rankOf(b0, b1)) |
    0
  );
}

export function codeAt(codes: Uint8Array, index: number): number {
  return ((codes[index >> 1] as number) >> ((index & 1) << 2)) & 15;
}

/** The gain that the lowest code stands for. The mover keeps about half of the difference between the rows. */
export function baseGain(mine: number, theirs: number): number {
  return mine - theirs - 14 - 2 * ((mine - theirs + 1) >> 2);
}
