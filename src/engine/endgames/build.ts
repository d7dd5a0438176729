import type { Variant } from "../houses.js";
import * as generator from "../houses.js";
import * as table from "./table.js";

// packing.ts explains why these imports are copied.
const { CHILD_SIZE, expand, FRAME_SIZE, GAIN, newStack, rowSum, SCORE, SIGN } = generator;
const { baseGain, codeAt, HIGHEST_CODE, indexOf, LOWEST_CODE, rankOf, rowCount } = table;

/** Every row that holds exactly this many seeds, in order of rank. Each row is two packed groups. */
function rowsOf(seeds: number): Int32Array {
  const rows = new Int32Array(2 * rowCount(seeds));
  const fill = (house: number, left: number, low: number, high: number): void => {
    if (house === 6) {
      rows.set([low, high], 2 * rankOf(low, high));
      return;
    }
    for (let count = house === 5 ? left : 0; count <= left; count++) {
      const added = count << (10 * (house % 3));
      fill(house + 1, left - count, house < 3 ? low + added : low, house < 3 ? high : high + added);
    }
  };
  fill(0, seeds, 0, 0);
  return rows;
}

/** Positions are solved in tiles of this many rows by this many, so that what is read stays in the processor's cache. */
const TILE = 32;

/** Fills an endgame table layer by layer. A layer is all the positions with one number of seeds in play. */
export class TableBuilder {
  private readonly stack = newStack();

  constructor(
    private readonly variant: Variant,
    private readonly codes: Uint8Array,
  ) {}

  /**
   * Builds one layer, which must be zeroed, from the layers below. A move that stores nothing always lowers the rank of
   * the mover's row. So going up through the ranks, with each side to move in turn, finds every child already solved.
   */
  buildLayer(seeds: number): void {
    for (let mine = 1; 2 * mine <= seeds; mine++) {
      const [rows, others] = [rowsOf(mine), rowsOf(seeds - mine)];
      for (let down = 0; down < rows.length; down += 2 * TILE) {
        const some = rows.subarray(down, down + 2 * TILE);
        for (let across = 0; across < others.length; across += 2 * TILE) {
          const facing = others.subarray(across, across + 2 * TILE);
          // If both rows hold as many seeds, stop at the diagonal, or each pair would be solved twice.
          this.buildTile(
            some,
            facing,
            mine,
            seeds - mine,
            2 * mine === seeds ? down - across : others.length,
          );
        }
      }
    }
  }

  /** Solves each row against each of `others` whose offset is at most `reach` beyond its own, with either to move. */
  private buildTile(rows: Int32Array, others: Int32Array, mine: number, theirs: number, reach: number): void {
    for (let row = 0; row < rows.length; row += 2) {
      const a0 = rows[row] as number;
      const a1 = rows[row + 1] as number;
      for (let other = 0; other < others.length && other <= row + reach; other += 2) {
        const b0 = others[other] as number;
        const b1 = others[other + 1] as number;
        this.save(a0, a1, b0, b1, mine, theirs);
        this.save(b0, b1, a0, a1, theirs, mine);
      }
    }
  }

  private save(a0: number, a1: number, b0: number, b1: number, mine: number, theirs: number): void {
    const base = baseGain(mine, theirs);
    const gain = this.solve(0, a0, a1, b0, b1, mine + theirs, base, base + 2 * HIGHEST_CODE);
    const code = Math.min(HIGHEST_CODE, (gain - base) >> 1);
    const index = indexOf(a0, a1, b0, b1, mine, theirs);
    this.codes[index >> 1] = (this.codes[index >> 1] as number) | (code << ((index & 1) << 2));
  }

  /** The mover's gain, or a bound on it if it lies outside `low` to `high`. */
  private solve(
    at: number,
    a0: number,
    a1: number,
    b0: number,
    b1: number,
    seeds: number,
    low: number,
    high: number,
  ): number {
    const { stack, codes } = this;
    const end = expand(this.variant, stack, at, a0, a1, b0, b1);
    let best = low;
    let ceiling = low;
    for (let child = at; child < end; child += CHILD_SIZE) {
      const gain = stack[child + GAIN] as number;
      const sign = stack[child + SIGN] as number;
      let least = gain;
      let most = gain;
      if (sign !== 0) {
        const c0 = stack[child] as number;
        const c1 = stack[child + 1] as number;
        const mine = rowSum(c0, c1);
        const theirs = seeds - gain - mine;
        const index = indexOf(c0, c1, stack[child + 2] as number, stack[child + 3] as number, mine, theirs);
        const code = codeAt(codes, index);
        least = most = gain + Math.imul(sign, baseGain(mine, theirs) + 2 * code);
        if (code === (sign > 0 ? LOWEST_CODE : HIGHEST_CODE)) least = 0 - seeds;
        if (code === (sign > 0 ? HIGHEST_CODE : LOWEST_CODE)) most = seeds;
      }
      stack[child + SCORE] = most;
      best = Math.max(best, least);
      ceiling = Math.max(ceiling, most);
    }
    // A child whose code is only a bound has to be searched, unless another move is at least as good.
    for (let child = at; child < end && best < ceiling && best < high; child += CHILD_SIZE) {
      if ((stack[child + SCORE] as number) <= best) continue;
      const gain = stack[child + GAIN] as number;
      const again = (stack[child + SIGN] as number) > 0;
      const rest = this.solve(
        at + FRAME_SIZE,
        stack[child] as number,
        stack[child + 1] as number,
        stack[child + 2] as number,
        stack[child + 3] as number,
        seeds - gain,
        again ? best - gain : gain - high,
        again ? high - gain : gain - best,
      );
      best = Math.max(best, again ? gain + rest : gain - rest);
    }
    return best;
  }
}
