import type { Variant } from "./houses.js";

// The prover's transposition table, which holds proven bounds. An entry and its bucket's index together
// hold the whole position and variant, so two positions are never mistaken for each other.
//
//   first integer:  the mover's row (30 bits), two bits of the variant
//   second integer: 14 bits of the opponent's hashed row, two bits of the variant, a bound (7), whether that is
//                   a lower one and whether an upper one (2), best house (3), effort (4: log2 of the nodes searched)

export const FULL_TABLE_MB = 64;
/** With an endgame table, this size proves nearly as fast as the full one. */
export const SMALL_TABLE_MB = 8;
/** A smaller table's index would hold too little of a position. */
const LEAST_TABLE_MB = 2;
const BUCKET_ENTRIES = 4;
const BUCKET_SIZE = 2 * BUCKET_ENTRIES;
const HASH_BITS = 30;
const TAG_MASK = 0xffff;
/** Matches a group in which a house holds more than the 31 seeds that a key has room for. */
const OVERFLOW_MASK = 0x3e0f83e0;
const MAX_BOUND = 63;
const IS_LOWER = 1 << 23;
const IS_UPPER = 1 << 24;
const NO_HOUSE = 7;
/** What `find` gives for an unknown position. */
export const NOT_FOUND = NO_HOUSE << 25;

function boundOf(entry: number): number {
  return ((entry >> 16) & 127) - MAX_BOUND;
}

export function lowerOf(entry: number): number {
  return entry & IS_LOWER ? boundOf(entry) : -256;
}

export function upperOf(entry: number): number {
  return entry & IS_UPPER ? boundOf(entry) : 256;
}

export function bestHouseOf(entry: number): number {
  return (entry >> 25) & 7;
}

function hashRows(mine: number, theirs: number): number {
  const mineHash = Math.imul(mine, 0x9e3779b1);
  // For any one row of the mover's, this maps the opponent's row one to one onto 30 bits.
  const theirsHash = Math.imul(theirs ^ (theirs >>> 15), 0x2c1b3c6d);
  return (theirsHash + (mineHash ^ (mineHash >>> 13))) & 0x3fffffff;
}

function tagOf(hash: number, variant: Variant): number {
  return (hash & 0x3fff) | ((variant >> 2) << 14);
}

export class ProofTable {
  variant: Variant = 0;
  private readonly slots: Int32Array;
  /** Shifting a hash by this gives its bucket. */
  private readonly shift: number;
  private saves = 0;

  /** The size is rounded down to a power of two. */
  constructor(megabytes: number) {
    const buckets = (Math.max(LEAST_TABLE_MB, megabytes) * 2 ** 20) / (4 * BUCKET_SIZE);
    const bucketBits = 31 - Math.clz32(buckets);
    this.shift = HASH_BITS - bucketBits;
    this.slots = new Int32Array(BUCKET_SIZE << bucketBits).fill(0);
  }

  /** Brings the position's bucket into the processor's cache. The result means nothing. */
  touch(a0: number, a1: number, b0: number, b1: number): number {
    const hash = hashRows(a0 | (a1 << 5) | (this.variant << 30), b0 | (b1 << 5));
    const start = (hash >> this.shift) * BUCKET_SIZE;
    return (this.slots[start] as number) ^ (this.slots[start + BUCKET_SIZE - 1] as number);
  }

  find(a0: number, a1: number, b0: number, b1: number): number {
    if (((a0 | a1 | b0 | b1) & OVERFLOW_MASK) !== 0) return NOT_FOUND;
    const { slots, variant } = this;
    const mine = a0 | (a1 << 5) | (variant << 30);
    const hash = hashRows(mine, b0 | (b1 << 5));
    const start = (hash >> this.shift) * BUCKET_SIZE;
    for (let slot = start; slot < start + BUCKET_SIZE; slot += 2) {
      if (slots[slot] === mine && ((slots[slot + 1] as number) & TAG_MASK) === tagOf(hash, variant))
        return slots[slot + 1] as number;
    }
    return NOT_FOUND;
  }

  /**
   * Replaces the position's entry, or else the one in its bucket that took the least effort.
   * A bound too large to store is dropped rather than clamped, since a clamped one could have the wrong parity.
   */
  save(
    a0: number,
    a1: number,
    b0: number,
    b1: number,
    bound: number,
    isLower: boolean,
    house: number,
    nodes: number,
  ): void {
    if (((a0 | a1 | b0 | b1) & OVERFLOW_MASK) !== 0 || Math.abs(bound) > MAX_BOUND) return;
    const { slots, variant } = this;
    const mine = a0 | (a1 << 5) | (variant << 30);
    const hash = hashRows(mine, b0 | (b1 << 5));
    const tag = tagOf(hash, variant);
    const start = (hash >> this.shift) * BUCKET_SIZE;
    let kinds = isLower ? IS_LOWER : IS_UPPER;
    let effort = Math.min(15, 32 - Math.clz32(nodes));
    let chosen = start;
    let leastEffort = 16;
    for (let slot = start; slot < start + BUCKET_SIZE; slot += 2) {
      const entry = slots[slot + 1] as number;
      if (slots[slot] === mine && (entry & TAG_MASK) === tag) {
        if (boundOf(entry) === bound) kinds |= entry & (IS_LOWER | IS_UPPER);
        chosen = slot;
        effort = Math.max(effort, entry >>> 28);
        leastEffort = 0;
        break;
      }
      if (entry >>> 28 < leastEffort) {
        chosen = slot;
        leastEffort = entry >>> 28;
      }
    }
    // Ageing: some evictions also lower one entry's effort, or costly proofs from old games would stay forever.
    this.saves = (this.saves + 1) & 0xfffffff;
    if (leastEffort > 0 && (this.saves & 15) === 0) {
      const agedSlot = start + ((this.saves >> 4) % BUCKET_ENTRIES) * 2 + 1;
      slots[agedSlot] = (slots[agedSlot] as number) - (1 << 28);
    }
    slots[chosen] = mine;
    slots[chosen + 1] = tag | ((bound + MAX_BOUND) << 16) | kinds | ((house & 7) << 25) | (effort << 28);
  }

  clear(): void {
    this.slots.fill(0);
  }
}
