import { CHILD_SIZE, GAIN, HOUSE, rowSum, SIGN, SOWINGS } from "./packing.js";

const STORE = 6;

function seedsAt(a0: number, a1: number, b0: number, b1: number, house: number): number {
  if (house < STORE) return (house < 3 ? a0 >> (10 * house) : a1 >> (10 * house - 30)) & 1023;
  return (house < 10 ? b0 >> (10 * house - 70) : b1 >> (10 * house - 100)) & 1023;
}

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
  for (let house = 5; house >= 0; house--) {
    let seeds = seedsAt(a0, a1, b0, b1, house);
    if (seeds === 0) continue;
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
      seeds = pit === STORE ? 0 : seedsAt(mine0, mine1, theirs0, theirs1, pit);
    } while (seeds > 1);

    const again = pit === STORE;
    const over = (mine0 | mine1) === 0 || (theirs0 | theirs1) === 0;
    if (over && swept) gain += rowSum(mine0, mine1) - rowSum(theirs0, theirs1);
    stack[end] = again ? mine0 : theirs0;
    stack[end + 1] = again ? mine1 : theirs1;
    stack[end + 2] = again ? theirs0 : mine0;
    stack[end + 3] = again ? theirs1 : mine1;
    stack[end + GAIN] = gain;
    stack[end + SIGN] = over ? 0 : again ? 1 : -1;
    stack[end + HOUSE] = house;
    end += CHILD_SIZE;
  }
  return end;
}
