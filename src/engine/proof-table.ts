import type { Variant } from "./houses.js";

// The prover's transposition table, which holds proven bounds. An entry and its bucket's index together
// hold the whole position and variant, so two positions are never mistaken for each other.
//
//   first integer:  the mover's row (30 bits), two bits of the variant
//   second integer: 9 bits of the opponent's hashed row, two bits of the variant,
//                   lower bound (7), upper bound (7), best house (3), effort (4: log2 of the nodes searched)

const BUCKET_BITS = 21;
/** The most entries in a bucket. The number of buckets is fixed, so a table is made smaller by giving each fewer. */
export const FULL_BUCKET = 5;
/** The table's size in megabytes for each entry that a bucket holds. */
export const MB_PER_BUCKET_ENTRY = (8 << BUCKET_BITS) / 2 ** 20;
const TAG_MASK = 0x7ff;
/** Matches a group in which a house holds more than the 31 seeds that a key has room for. */
const OVERFLOW_MASK = 0x3e0f83e0;
const MAX_BOUND = 63;
const NO_HOUSE = 7;
/** What `find` gives for an unknown position. */
const NOT_FOUND = (127 << 18) | (NO_HOUSE << 25);

export function lowerOf(entry: number): number {
  const stored = (entry >> 11) & 127;
  return stored === 0 ? -256 : stored - 64;
}

export function upperOf(entry: number): number {
  const stored = (entry >> 18) & 127;
  return stored === 127 ? 256 : stored - 63;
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

export class ProofTable {
  variant: Variant = 0;
  private readonly slots: Int32Array;
  private readonly bucketSize: number;
  private saves = 0;

  constructor(bucketEntries: number) {
    this.bucketSize = 2 * bucketEntries;
    this.slots = new Int32Array(this.bucketSize << BUCKET_BITS).fill(0);
  }

  /** The offset of the position's bucket, to pass to `touch`. */
  bucketOf(a0: number, a1: number, b0: number, b1: number): number {
    return (hashRows(a0 | (a1 << 5) | (this.variant << 30), b0 | (b1 << 5)) >> 9) * this.bucketSize;
  }

  /** Brings a bucket into the processor's cache. The result means nothing. */
  touch(bucket: number): number {
    return (this.slots[bucket] as number) ^ (this.slots[bucket + this.bucketSize - 1] as number);
  }

  find(a0: number, a1: number, b0: number, b1: number): number {
    if (((a0 | a1 | b0 | b1) & OVERFLOW_MASK) !== 0) return NOT_FOUND;
    const { slots, bucketSize, variant } = this;
    const mine = a0 | (a1 << 5) | (variant << 30);
    const hash = hashRows(mine, b0 | (b1 << 5));
    const tag = (hash & 511) | ((variant >> 2) << 9);
    const start = (hash >> 9) * bucketSize;
    for (let slot = start; slot < start + bucketSize; slot += 2) {
      if (slots[slot] === mine && ((slots[slot + 1] as number) & TAG_MASK) === tag)
        return slots[slot + 1] as number;
    }
    return NOT_FOUND;
  }

  /**
   * Updates the position's entry, or else replaces the one in its bucket that took the least effort.
   * A bound too large to store is dropped rather than clamped, since a clamped one could have the wrong parity.
   */
  save(
    a0: number,
    a1: number,
    b0: number,
    b1: number,
    lower: number,
    upper: number,
    house: number,
    nodes: number,
  ): void {
    if (((a0 | a1 | b0 | b1) & OVERFLOW_MASK) !== 0) return;
    const { slots, bucketSize, variant } = this;
    const mine = a0 | (a1 << 5) | (variant << 30);
    const hash = hashRows(mine, b0 | (b1 << 5));
    const tag = (hash & 511) | ((variant >> 2) << 9);
    const start = (hash >> 9) * bucketSize;
    let effort = Math.min(15, 32 - Math.clz32(nodes));
    let chosen = start;
    let leastEffort = 16;
    for (let slot = start; slot < start + bucketSize; slot += 2) {
      const entry = slots[slot + 1] as number;
      if (slots[slot] === mine && (entry & TAG_MASK) === tag) {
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
      const agedSlot = start + ((this.saves >> 4) % (bucketSize >> 1)) * 2 + 1;
      slots[agedSlot] = (slots[agedSlot] as number) - (1 << 28);
    }
    const low = Math.abs(lower) > MAX_BOUND ? 0 : lower + 64;
    const high = Math.abs(upper) > MAX_BOUND ? 127 : upper + 63;
    slots[chosen] = mine;
    slots[chosen + 1] = tag | (low << 11) | (high << 18) | (house << 25) | (effort << 28);
  }

  clear(): void {
    this.slots.fill(0);
  }
}
