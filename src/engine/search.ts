import type { Budget } from "./budget.js";
import { evaluateChild, SEED, type Weights } from "./evaluation.js";
import {
  CHILD,
  expand,
  FRAME,
  GAIN,
  HOUSE,
  type Houses,
  newStack,
  nextChild,
  SCORE,
  SIGN,
  seedsInPlay,
  TRIED,
  type Variant,
} from "./houses.js";

export interface Estimate {
  readonly house: number;
  /** What the mover gains, in seeds. */
  readonly gain: number;
}

const INFINITE = 1 << 20;
/** Depth is counted in fractions of a move, so that a move can cost more the worse it looks. */
const PLY = 8;
const MAX_DEPTH = 60 * PLY;
/** An extra move, or the only move, costs half. */
const CHEAP = PLY / 2;
/** A later move is first searched less deeply: by a fraction for each quarter seed that it seems worse. */
const CUT_A_FRACTION = SEED / 4;
const CUT_A_PLACE = 2;
const DEEPEST_CUT = 8 * PLY;
/** Near the leaves, a position far outside the window is taken at face value. */
const TRUSTED_DEPTH = 8 * PLY;
const MARGIN_A_FRACTION = 36;

const TABLE_BITS = 20;
const LOWER = 1;
const UPPER = 2;

/** Principal-variation search on the learned evaluation. It prunes by guesswork, so it proves nothing. */
export class Search {
  private readonly stack = newStack();
  /** Two integers an entry: 22 bits of the hash with the depth; then the value, its kind and the best house. */
  private readonly table = new Int32Array(2 << TABLE_BITS).fill(0);
  private variant: Variant = 0;
  private weights: Weights = new Int16Array(0);
  private bias: readonly number[] = [];
  private rootHouse = -1;
  private rootValue = 0;

  constructor(private readonly budget: Budget) {}

  use(variant: Variant, weights: Weights): void {
    this.variant = variant;
    this.weights = weights;
  }

  /** Deepens until the budget is spent. `bias` is added to each house's worth, in seeds. */
  estimate(houses: Houses, bias: readonly number[] = []): Estimate {
    const seeds = seedsInPlay(houses);
    this.stack.set(houses);
    this.bias = bias.map((lean) => Math.round(lean * SEED));
    for (let depth = PLY; depth <= MAX_DEPTH && (depth === PLY || !this.budget.spent); depth += PLY) {
      this.search(0, CHILD, seeds, depth, -INFINITE, INFINITE);
    }
    return { house: this.rootHouse, gain: (this.rootValue - (this.bias[this.rootHouse] ?? 0)) / SEED };
  }

  private search(
    node: number,
    at: number,
    seeds: number,
    depth: number,
    alpha: number,
    beta: number,
  ): number {
    const { stack, table, weights } = this;
    const root = node === 0;
    if (this.budget.tick() && !root) return 0;
    if (!root && seeds * SEED <= alpha) return seeds * SEED;
    if (!root && 0 - seeds * SEED >= beta) return 0 - seeds * SEED;
    const a0 = stack[node] as number;
    const a1 = stack[node + 1] as number;
    const b0 = stack[node + 2] as number;
    const b1 = stack[node + 3] as number;

    const mine = Math.imul(a0 | (a1 << 5), 0x9e3779b1) + this.variant;
    const theirs = Math.imul(b0 | (b1 << 5), 0x85ebca6b);
    const slot = (Math.imul((mine ^ (mine >>> 15)) + theirs, 0xc2b2ae35) >>> (32 - TABLE_BITS)) << 1;
    const check = Math.imul((theirs ^ (theirs >>> 13)) + mine, 0x27d4eb2f) & ~1023;
    let known = -1;
    if (depth > PLY && ((table[slot] as number) & ~1023) === check) {
      const entry = table[slot + 1] as number;
      const value = entry >> 5;
      known = entry & 7;
      const settles = ((entry >> 3) & LOWER && value >= beta) || ((entry >> 3) & UPPER && value <= alpha);
      if (!root && settles && ((table[slot] as number) & 1023) >= depth) return value;
    }
    if (root && depth > PLY) known = this.rootHouse;

    const end = expand(this.variant, stack, at, a0, a1, b0, b1);
    let likely = -INFINITE;
    let first = -1;
    for (let child = at; child < end; child += CHILD) {
      const score = evaluateChild(weights, stack, child, seeds);
      stack[child + SCORE] = score;
      if (score > likely) likely = score;
      if (stack[child + HOUSE] === known) first = child;
    }
    const margin = SEED + depth * MARGIN_A_FRACTION;
    if (!root && depth <= TRUSTED_DEPTH && (likely - margin >= beta || likely + margin <= alpha))
      return likely;

    let best = -INFINITE;
    let bestHouse = 7;
    let tried = 0;
    for (
      let child = first >= 0 ? first : nextChild(stack, at, end);
      child >= 0;
      child = nextChild(stack, at, end)
    ) {
      const house = stack[child + HOUSE] as number;
      const lean = root ? (this.bias[house] ?? 0) : 0;
      let value = stack[child + SCORE] as number;
      stack[child + SCORE] = TRIED;
      const sign = stack[child + SIGN] as number;
      const full = depth - (end - at === CHILD || sign > 0 ? CHEAP : PLY);
      if (sign !== 0 && full > 0 && !(root && depth === PLY)) {
        const low = Math.max(alpha, best) - lean;
        if (tried === 0) value = this.below(child, at, seeds, full, low, beta - lean);
        else {
          const cut = Math.min(DEEPEST_CUT, (((likely - value) / CUT_A_FRACTION) | 0) + tried * CUT_A_PLACE);
          if (full > cut) value = this.below(child, at, seeds, full - cut, low, low + 1);
          if (value > low) value = this.below(child, at, seeds, full, low, low + 1);
          if (value > low && value < beta - lean)
            value = this.below(child, at, seeds, full, low, beta - lean);
        }
        if (this.budget.spent) return 0;
      }
      tried += 1;
      if (value + lean <= best) continue;
      best = value + lean;
      bestHouse = house;
      if (root) {
        this.rootHouse = house;
        this.rootValue = best;
      }
      if (best >= beta) break;
    }

    if (depth > PLY && !root) {
      const kind = (best > alpha ? LOWER : 0) | (best < beta ? UPPER : 0);
      table[slot] = check | depth;
      table[slot + 1] = (best << 5) | (kind << 3) | (best > alpha || known < 0 ? bestHouse : known);
    }
    return best;
  }

  /** A child's worth to its parent, searched within the parent's window. */
  private below(
    child: number,
    at: number,
    seeds: number,
    depth: number,
    alpha: number,
    beta: number,
  ): number {
    const gain = this.stack[child + GAIN] as number;
    const stored = gain * SEED;
    return (this.stack[child + SIGN] as number) > 0
      ? stored + this.search(child, at + FRAME, seeds - gain, depth, alpha - stored, beta - stored)
      : stored - this.search(child, at + FRAME, seeds - gain, depth, stored - beta, stored - alpha);
  }
}
