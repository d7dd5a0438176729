// What the two move generators, houses.ts and relays.ts, share. houses.ts explains how houses are packed into groups.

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
