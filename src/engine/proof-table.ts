import type { Variant } from "./houses.js";

// Proven bounds. An entry holds its whole position and variant, less the bits that its place in the
// table implies, so two positions are never mistaken for each other.
//
//   first integer:  the mover's row (30 bits), two bits of the variant
//   second integer: 9 bits of the mixed other row, two bits of the variant,
//                   lower bound (7), upper bound (7), best house (3), effort (4)

const BUCKET_BITS = 21;
const BUCKET = 10;
const TAG = 0x7ff;
/** Set if a house holds more than the 31 seeds that a key has room for. */
const CROWDED = 0x3e0f83e0;
const REACH = 63;
const NO_HOUSE = 7;
/** What `find` gives for an unknown position. */
const NOTHING = (127 << 18) | (NO_HOUSE << 25);

export function lowerOf(entry: number): number {
  const stored = (entry >> 11) & 127;
  return stored === 0 ? -256 : stored - 64;
}

export function upperOf(entry: number): number {
  const stored = (entry >> 18) & 127;
  return stored === 127 ? 256 : stored - 63;
}

export function houseIn(entry: number): number {
  return (entry >> 25) & 7;
}

function mix(mine: number, theirs: number): number {
  const stirred = Math.imul(mine, 0x9e3779b1);
  // For a given mover's row, this maps the other row one to one onto 30 bits.
  const spread = Math.imul(theirs ^ (theirs >>> 15), 0x2c1b3c6d);
  return (spread + (stirred ^ (stirred >>> 13))) & 0x3fffffff;
}

export class ProofTable {
  variant: Variant = 0;
  private readonly slots = new Int32Array(BUCKET << BUCKET_BITS).fill(0);
  private saves = 0;

  find(a0: number, a1: number, b0: number, b1: number): number {
    if (((a0 | a1 | b0 | b1) & CROWDED) !== 0) return NOTHING;
    const { slots, variant } = this;
    const mine = a0 | (a1 << 5) | (variant << 30);
    const mixed = mix(mine, b0 | (b1 << 5));
    const tag = (mixed & 511) | ((variant >> 2) << 9);
    const start = (mixed >> 9) * BUCKET;
    for (let slot = start; slot < start + BUCKET; slot += 2) {
      if (slots[slot] === mine && ((slots[slot + 1] as number) & TAG) === tag)
        return slots[slot + 1] as number;
    }
    return NOTHING;
  }

  /** Takes the place of the bucket's cheapest proof. A bound that does not fit is dropped: a nearer one could have the wrong parity. */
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
    if (((a0 | a1 | b0 | b1) & CROWDED) !== 0) return;
    const { slots, variant } = this;
    const mine = a0 | (a1 << 5) | (variant << 30);
    const mixed = mix(mine, b0 | (b1 << 5));
    const tag = (mixed & 511) | ((variant >> 2) << 9);
    const start = (mixed >> 9) * BUCKET;
    let effort = Math.min(15, 32 - Math.clz32(nodes));
    let chosen = start;
    let least = 16;
    for (let slot = start; slot < start + BUCKET; slot += 2) {
      const entry = slots[slot + 1] as number;
      if (slots[slot] === mine && (entry & TAG) === tag) {
        chosen = slot;
        effort = Math.max(effort, entry >>> 28);
        least = 0;
        break;
      }
      if (entry >>> 28 < least) {
        chosen = slot;
        least = entry >>> 28;
      }
    }
    // Now and then an eviction wears a neighbour down, or old games would fill the table for good.
    this.saves = (this.saves + 1) & 0xfffffff;
    if (least > 0 && (this.saves & 15) === 0) {
      const worn = start + ((this.saves >> 4) % (BUCKET / 2)) * 2 + 1;
      slots[worn] = (slots[worn] as number) - (1 << 28);
    }
    const low = Math.abs(lower) > REACH ? 0 : lower + 64;
    const high = Math.abs(upper) > REACH ? 127 : upper + 63;
    slots[chosen] = mine;
    slots[chosen + 1] = tag | (low << 11) | (high << 18) | (house << 25) | (effort << 28);
  }

  clear(): void {
    this.slots.fill(0);
  }
}
