import type { Budget } from "./budget.js";
import { evaluateChild, UNITS_PER_SEED, type Weights } from "./evaluation.js";
import {
  CHILD_SIZE,
  expand,
  FRAME_SIZE,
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
/** Depth is counted in eighths of a move, so that it can be reduced by less than a whole move. */
const PLY = 8;
const MAX_DEPTH = 60 * PLY;
/** The depth used up by a move that keeps the turn, or by the only legal move. */
const HALF_PLY = PLY / 2;
/**
 * Late move reductions: every move but the first is tried at a lower depth before it gets a full search.
 * It loses one unit for each quarter seed that it evaluates below the best, and more for each move tried before it.
 */
const SCORE_GAP_PER_REDUCTION = UNITS_PER_SEED / 4;
const REDUCTION_PER_MOVE = 2;
const MAX_REDUCTION = 8 * PLY;
/** Futility pruning: near the leaves, a static evaluation far outside the window is returned without a search. */
const FUTILITY_DEPTH = 8 * PLY;
const FUTILITY_MARGIN_PER_DEPTH = 36;

export const TABLE_BITS = 20;
const LOWER = 1;
const UPPER = 2;

/** Principal-variation search on the learned evaluation. Its pruning is heuristic, so it proves nothing. */
export class Search {
  private readonly stack = newStack();
  /**
   * The transposition table. An entry is two integers: 22 hash bits and the depth; then the value, bound type
   * and best house.
   */
  private readonly table: Int32Array;
  private variant: Variant = 0;
  private weights: Weights = new Int16Array(0);
  private bias: readonly number[] = [];
  private rootHouse = -1;
  private rootValue = 0;

  constructor(
    private readonly budget: Budget,
    private readonly tableBits: number = TABLE_BITS,
  ) {
    this.table = new Int32Array(2 << tableBits).fill(0);
  }

  /** Forgets earlier searches, so that they cannot affect the next estimate. */
  clear(): void {
    this.table.fill(0);
  }

  use(variant: Variant, weights: Weights): void {
    this.variant = variant;
    this.weights = weights;
  }

  /** Iterative deepening until the budget is spent. `bias` is a bonus in seeds for each house at the root. */
  estimate(houses: Houses, bias: readonly number[] = []): Estimate {
    const seeds = seedsInPlay(houses);
    this.stack.set(houses);
    this.bias = bias.map((bonus) => Math.round(bonus * UNITS_PER_SEED));
    for (let depth = PLY; depth <= MAX_DEPTH && (depth === PLY || !this.budget.spent); depth += PLY) {
      this.search(0, CHILD_SIZE, seeds, depth, -INFINITE, INFINITE);
    }
    return {
      house: this.rootHouse,
      gain: (this.rootValue - (this.bias[this.rootHouse] ?? 0)) / UNITS_PER_SEED,
    };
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
    if (!root && seeds * UNITS_PER_SEED <= alpha) return seeds * UNITS_PER_SEED;
    if (!root && 0 - seeds * UNITS_PER_SEED >= beta) return 0 - seeds * UNITS_PER_SEED;
    const a0 = stack[node] as number;
    const a1 = stack[node + 1] as number;
    const b0 = stack[node + 2] as number;
    const b1 = stack[node + 3] as number;

    const mine = Math.imul(a0 | (a1 << 5), 0x9e3779b1) + this.variant;
    const theirs = Math.imul(b0 | (b1 << 5), 0x85ebca6b);
    const slot = (Math.imul((mine ^ (mine >>> 15)) + theirs, 0xc2b2ae35) >>> (32 - this.tableBits)) << 1;
    const check = Math.imul((theirs ^ (theirs >>> 13)) + mine, 0x27d4eb2f) & ~1023;
    let hashMove = -1;
    if (depth > PLY && ((table[slot] as number) & ~1023) === check) {
      const entry = table[slot + 1] as number;
      const value = entry >> 5;
      hashMove = entry & 7;
      const cutsOff = ((entry >> 3) & LOWER && value >= beta) || ((entry >> 3) & UPPER && value <= alpha);
      if (!root && cutsOff && ((table[slot] as number) & 1023) >= depth) return value;
    }
    if (root && depth > PLY) hashMove = this.rootHouse;

    const end = expand(this.variant, stack, at, a0, a1, b0, b1);
    let staticBest = -INFINITE;
    let first = -1;
    for (let child = at; child < end; child += CHILD_SIZE) {
      const score = evaluateChild(weights, stack, child, seeds);
      stack[child + SCORE] = score;
      if (score > staticBest) staticBest = score;
      if (stack[child + HOUSE] === hashMove) first = child;
    }
    const margin = UNITS_PER_SEED + depth * FUTILITY_MARGIN_PER_DEPTH;
    if (!root && depth <= FUTILITY_DEPTH && (staticBest - margin >= beta || staticBest + margin <= alpha))
      return staticBest;

    let best = -INFINITE;
    let bestHouse = 7;
    let tried = 0;
    for (
      let child = first >= 0 ? first : nextChild(stack, at, end);
      child >= 0;
      child = nextChild(stack, at, end)
    ) {
      const house = stack[child + HOUSE] as number;
      const rootBias = root ? (this.bias[house] ?? 0) : 0;
      let value = stack[child + SCORE] as number;
      stack[child + SCORE] = TRIED;
      const sign = stack[child + SIGN] as number;
      const fullDepth = depth - (end - at === CHILD_SIZE || sign > 0 ? HALF_PLY : PLY);
      if (sign !== 0 && fullDepth > 0 && !(root && depth === PLY)) {
        const low = Math.max(alpha, best) - rootBias;
        if (tried === 0) value = this.searchChild(child, at, seeds, fullDepth, low, beta - rootBias);
        else {
          const reduction = Math.min(
            MAX_REDUCTION,
            (((staticBest - value) / SCORE_GAP_PER_REDUCTION) | 0) + tried * REDUCTION_PER_MOVE,
          );
          if (fullDepth > reduction)
            value = this.searchChild(child, at, seeds, fullDepth - reduction, low, low + 1);
          if (value > low) value = this.searchChild(child, at, seeds, fullDepth, low, low + 1);
          if (value > low && value < beta - rootBias)
            value = this.searchChild(child, at, seeds, fullDepth, low, beta - rootBias);
        }
        if (this.budget.spent) return 0;
      }
      tried += 1;
      if (value + rootBias <= best) continue;
      best = value + rootBias;
      bestHouse = house;
      if (root) {
        this.rootHouse = house;
        this.rootValue = best;
      }
      if (best >= beta) break;
    }

    if (depth > PLY && !root) {
      const boundType = (best > alpha ? LOWER : 0) | (best < beta ? UPPER : 0);
      table[slot] = check | depth;
      table[slot + 1] =
        (best << 5) | (boundType << 3) | (best > alpha || hashMove < 0 ? bestHouse : hashMove);
    }
    return best;
  }

  /** Searches a child. The window and the result are from the parent's point of view. */
  private searchChild(
    child: number,
    at: number,
    seeds: number,
    depth: number,
    alpha: number,
    beta: number,
  ): number {
    const gain = this.stack[child + GAIN] as number;
    const stored = gain * UNITS_PER_SEED;
    return (this.stack[child + SIGN] as number) > 0
      ? stored + this.search(child, at + FRAME_SIZE, seeds - gain, depth, alpha - stored, beta - stored)
      : stored - this.search(child, at + FRAME_SIZE, seeds - gain, depth, stored - beta, stored - alpha);
  }
}
