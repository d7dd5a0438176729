// What the two move generators, houses.ts and relays.ts, share. houses.ts explains how houses are packed into groups.
// Hot modules copy what they import into constants: V8 compiles those into the code, but reads an import at every use.

// A child (the position after one move) is eight integers on a stack: its four groups as the next mover
// sees them, then the fields at these offsets.
export const GAIN = 4;
export const SIGN = 5;
export const HOUSE = 6;
/** A child's score for move ordering, which the search sets and the move generator leaves alone. */
export const SCORE = 7;
/** The size of one child. A frame has room for all the children of one node. */
export const CHILD_SIZE = 8;
export const FRAME_SIZE = 6 * CHILD_SIZE;

export function rowSum(low: number, high: number): number {
  const both = low + high;
  return (both + (both >> 10) + (both >> 20)) & 1023;
}

// The next three functions choose with masks, because the processor could not predict their branches.

export function seedsAt(low: number, high: number, house: number): number {
  const isHigh = (2 - house) >> 31;
  return (((high & isHigh) | (low & ~isHigh)) >> (10 * house - (isHigh & 30))) & 1023;
}

/** One bit for each house that has seeds. Adding 511 to such a house carries into its tenth bit. */
export function filledHouses(low: number, high: number): number {
  const carries = (((low + 0x1ff7fdff) & 0x20080200) >> 9) | (((high + 0x1ff7fdff) & 0x20080200) >> 6);
  return (carries | (carries >> 9) | (carries >> 18)) & 63;
}

/**
 * Where in a child the row of the player who moved goes, by the pit of the last seed. The next mover's row comes first,
 * so this is 0 for the store, and otherwise 2.
 */
export function rowOffset(landing: number): number {
  return (((landing ^ 6) + 15) >> 3) & 2;
}

/**
 * For each house and number of seeds: what sowing adds to each group and to the store, and where it lands.
 * Pits are numbered from the mover's seat: 0-5 are their houses, 6 is their store and 7-12 are the opponent's.
 */
export const SOWINGS = new Int32Array(13 * 256 * 8);
for (let house = 0; house < 13; house++) {
  const added = new Int32Array(6);
  const add = (pit: number, seeds: number): void => {
    const place = pit > 6 ? pit - 1 : pit;
    const [slot, shift] = pit === 6 ? [4, 0] : [Math.floor(place / 3), 10 * (place % 3)];
    added[slot] = (added[slot] as number) + (seeds << shift);
  };
  for (let seeds = 1; seeds < 256; seeds++) {
    added[5] = (house + seeds) % 13;
    add(house, -1);
    add(added[5], 1);
    SOWINGS.set(added, (house * 256 + seeds) * 8);
  }
}
