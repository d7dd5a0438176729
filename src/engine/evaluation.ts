import { GAIN, SIGN } from "./houses.js";

// Estimates what the mover will gain from the houses, as a sum of learned weights: one for each group of
// three houses, and one for each pair of houses in different groups. The number of seeds in play selects
// a band, and each band has its own table of weights.

export type Weights = Int16Array;

/** Values are counted in 256ths of a seed. */
export const UNITS_PER_SEED = 256;

const BANDS = 14;
const SEEDS_PER_BAND = 5;
const GROUP_TABLES_SIZE = 4 * 4096;
const PAIR_TABLE_SIZE = 9 * 256;
const BAND_SIZE = GROUP_TABLES_SIZE + 6 * PAIR_TABLE_SIZE;
export const WEIGHT_COUNT = BANDS * BAND_SIZE;
export const FEATURE_COUNT = 4 + 6 * 9;

function bandStart(seeds: number): number {
  return Math.min(BANDS - 1, (seeds / SEEDS_PER_BAND) | 0) * BAND_SIZE;
}

/** Packs a group's three seed counts, each capped at 15, into twelve bits. */
function capped(group: number): number {
  if ((group & 0x3f0fc3f0) === 0) return (group & 15) | ((group >> 6) & 0xf0) | ((group >> 12) & 0xf00);
  return (
    Math.min(group & 1023, 15) | (Math.min((group >> 10) & 1023, 15) << 4) | (Math.min(group >> 20, 15) << 8)
  );
}

/** Sums the weights of the nine pairs that take one house from each of two groups. */
function sumPairs(weights: Weights, at: number, one: number, other: number): number {
  const x = at + (one & 15) * 48;
  const y = at + 768 + ((one >> 4) & 15) * 48;
  const z = at + 1536 + (one >> 8) * 48;
  const u = other & 15;
  const v = 16 + ((other >> 4) & 15);
  const w = 32 + (other >> 8);
  return (
    (weights[x + u] as number) +
    (weights[x + v] as number) +
    (weights[x + w] as number) +
    (weights[y + u] as number) +
    (weights[y + v] as number) +
    (weights[y + w] as number) +
    (weights[z + u] as number) +
    (weights[z + v] as number) +
    (weights[z + w] as number)
  );
}

export function evaluate(
  weights: Weights,
  a0: number,
  a1: number,
  b0: number,
  b1: number,
  seeds: number,
): number {
  const at = bandStart(seeds);
  const pairs = at + GROUP_TABLES_SIZE;
  const p = capped(a0);
  const q = capped(a1);
  const r = capped(b0);
  const s = capped(b1);
  return (
    (weights[at + p] as number) +
    (weights[at + 4096 + q] as number) +
    (weights[at + 8192 + r] as number) +
    (weights[at + 12288 + s] as number) +
    sumPairs(weights, pairs, p, q) +
    sumPairs(weights, pairs + PAIR_TABLE_SIZE, p, r) +
    sumPairs(weights, pairs + 2 * PAIR_TABLE_SIZE, p, s) +
    sumPairs(weights, pairs + 3 * PAIR_TABLE_SIZE, q, r) +
    sumPairs(weights, pairs + 4 * PAIR_TABLE_SIZE, q, s) +
    sumPairs(weights, pairs + 5 * PAIR_TABLE_SIZE, r, s)
  );
}

/**
 * The static evaluation of a child on the stack, for the mover at its parent. `seeds` were in play at the
 * parent.
 */
export function evaluateChild(weights: Weights, stack: Int32Array, child: number, seeds: number): number {
  const gain = stack[child + GAIN] as number;
  const sign = stack[child + SIGN] as number;
  if (sign === 0) return gain * UNITS_PER_SEED;
  const value = evaluate(
    weights,
    stack[child] as number,
    stack[child + 1] as number,
    stack[child + 2] as number,
    stack[child + 3] as number,
    seeds - gain,
  );
  return gain * UNITS_PER_SEED + (sign > 0 ? value : 0 - value);
}

/** For training: writes the index of every weight that `evaluate` adds up. */
export function listFeatures(into: Int32Array, groups: ArrayLike<number>, from: number, seeds: number): void {
  const at = bandStart(seeds);
  let count = 0;
  let pairTable = at + GROUP_TABLES_SIZE;
  for (let first = 0; first < 4; first++) {
    const one = capped(groups[from + first] as number);
    into[count++] = at + first * 4096 + one;
    for (let second = first + 1; second < 4; second++, pairTable += PAIR_TABLE_SIZE) {
      const other = capped(groups[from + second] as number);
      for (let i = 0; i < 3; i++) {
        const row = pairTable + i * 768 + ((one >> (4 * i)) & 15) * 48;
        for (let j = 0; j < 3; j++) into[count++] = row + j * 16 + ((other >> (4 * j)) & 15);
      }
    }
  }
}
