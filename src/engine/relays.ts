import * as packing from "./packing.js";

const { CHILD_SIZE, filledHouses, GAIN, HOUSE, rowOffset, rowSum, SIGN, SOWINGS, seedsAt } = packing;
const STORE = 6;

/** `expand` for avalanche. With `swept`, the seeds left at the end go to their owners. */
export function expandRelays(
  swept: boolean,
  stack: Int32Array,
  at: number,
  a0: number,
  a1: number,
  b0: number,
  b1: number,
): number {
  let end = at;
  for (let left = filledHouses(a0, a1); left !== 0; ) {
    const house = 31 - Math.clz32(left);
    left ^= 1 << house;
    let seeds = seedsAt(a0, a1, house);
    let mine0 = a0;
    let mine1 = a1;
    let theirs0 = b0;
    let theirs1 = b1;
    let gain = 0;
    let pit = house;
    do {
      const sowing = (pit * 256 + seeds) * 8;
      mine0 += SOWINGS[sowing] as number;
      mine1 += SOWINGS[sowing + 1] as number;
      theirs0 += SOWINGS[sowing + 2] as number;
      theirs1 += SOWINGS[sowing + 3] as number;
      gain += SOWINGS[sowing + 4] as number;
      pit = SOWINGS[sowing + 5] as number;
      const isTheirs = (STORE - pit) >> 31;
      const low = (theirs0 & isTheirs) | (mine0 & ~isTheirs);
      const high = (theirs1 & isTheirs) | (mine1 & ~isTheirs);
      seeds = seedsAt(low, high, pit - (isTheirs & (STORE + 1)));
    } while (pit !== STORE && seeds > 1);

    const offset = rowOffset(pit);
    const over = (mine0 | mine1) === 0 || (theirs0 | theirs1) === 0;
    if (over && swept) gain += rowSum(mine0, mine1) - rowSum(theirs0, theirs1);
    stack[end + offset] = mine0;
    stack[end + offset + 1] = mine1;
    stack[end + 2 - offset] = theirs0;
    stack[end + 3 - offset] = theirs1;
    stack[end + GAIN] = gain;
    stack[end + SIGN] = over ? 0 : 1 - offset;
    stack[end + HOUSE] = house;
    end += CHILD_SIZE;
  }
  return end;
}
