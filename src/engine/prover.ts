import type { Budget } from "./budget.js";
import {
  baseGain,
  codeAt,
  type EndgameTable,
  filledSeeds,
  HIGHEST_CODE,
  indexOf,
  LOWEST_CODE,
} from "./endgames/table.js";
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
  rowSum,
  SCORE,
  SIGN,
  seedsInPlay,
  TRIED,
  UNCOUNTED,
  type Variant,
} from "./houses.js";
import { bestHouseOf, lowerOf, ProofTable, upperOf } from "./proof-table.js";

export interface Proof {
  /**
   * A bound on the mover's gain: a lower one, achieved by `house`, if it reaches the target, and otherwise an upper
   * one.
   */
  readonly bound: number;
  readonly house: number;
}

const INFINITE = 1 << 20;
const NO_CODES = new Uint8Array(0);
/** Move ordering. Any move that reaches the target will do, so first try those that leave less to prove. */
const STORED_SEED_BONUS = 1.75 * UNITS_PER_SEED;
const EXTRA_MOVE_BONUS = 2 * UNITS_PER_SEED;
/** Beyond this margin over the target, a better evaluation counts only half. */
const SAFE_MARGIN = UNITS_PER_SEED;

/** Searches to the end of the game. The evaluation only orders the moves, so every bound is proven. */
export class Prover {
  readonly table: ProofTable;
  private readonly stack = newStack();
  private weights: Weights = new Int16Array(0);
  private rootHouse = -1;
  private codes: Uint8Array = NO_CODES;
  /** The endgame table covers positions with up to this many seeds in play. */
  tableSeeds = 0;

  constructor(
    private readonly budget: Budget,
    bucketEntries: number,
  ) {
    this.table = new ProofTable(bucketEntries);
  }

  use(variant: Variant, weights: Weights, endgames?: EndgameTable): void {
    this.table.variant = variant;
    this.weights = weights;
    this.codes = endgames?.codes ?? NO_CODES;
    this.tableSeeds = endgames ? filledSeeds(endgames) : 0;
  }

  /** Whether an earlier search has shown that the mover gains at least this. */
  hasProven(houses: Houses, gain: number): boolean {
    return lowerOf(this.table.find(...houses)) >= gain;
  }

  /**
   * A null-window search for whether the mover can gain `target` seeds. Tries house `hint` first. Null if the
   * budget ran out.
   */
  test(houses: Houses, target: number, hint: number): Proof | null {
    this.stack.set(houses);
    this.rootHouse = hint;
    const bound = this.prove(0, CHILD_SIZE, seedsInPlay(houses), target);
    return this.budget.spent ? null : { bound, house: this.rootHouse };
  }

  /**
   * Reads every child's table entry in one short loop, so that the processor waits for all that memory at once. That
   * wait is most of a proof's time. Sets SCORE to the child's index in the endgame table, or else to `~bucket`.
   */
  private fetchChildren(at: number, end: number, seeds: number): void {
    const { stack, table, codes } = this;
    for (let child = at; child < end; child += CHILD_SIZE) {
      const c0 = stack[child] as number;
      const c1 = stack[child + 1] as number;
      const d0 = stack[child + 2] as number;
      const d1 = stack[child + 3] as number;
      const seedsLeft = seeds - (stack[child + GAIN] as number);
      const mine = rowSum(c0, c1);
      if (stack[child + SIGN] === 0) stack[child + SCORE] = ~0;
      else if (seedsLeft > this.tableSeeds) stack[child + SCORE] = ~table.bucketOf(c0, c1, d0, d1);
      else stack[child + SCORE] = indexOf(c0, c1, d0, d1, mine, seedsLeft - mine);
    }
    let read = 0;
    for (let child = at; child < end; child += CHILD_SIZE) {
      const place = stack[child + SCORE] as number;
      read ^= place < 0 ? table.touch(~place) : codeAt(codes, place);
    }
    // Store the result in the root's unused score, or the compiler would drop the reads as dead code.
    stack[SCORE] = read;
  }

  private prove(node: number, at: number, seeds: number, wanted: number): number {
    const { stack, table, budget } = this;
    if (budget.tick()) return 0;
    // When every seed ends in a store, the gain has the same parity as the seeds in play, so round the target up.
    const target = table.variant & UNCOUNTED ? wanted : wanted + ((wanted ^ seeds) & 1);
    const a0 = stack[node] as number;
    const a1 = stack[node + 1] as number;
    const b0 = stack[node + 2] as number;
    const b1 = stack[node + 3] as number;
    const entry = table.find(a0, a1, b0, b1);
    const lower = lowerOf(entry);
    const upper = upperOf(entry);
    if (node !== 0 && lower >= target) return lower;
    if (upper < target) return upper;

    // Check every child's known bounds before searching any, because one may already give a cutoff.
    const end = expand(table.variant, stack, at, a0, a1, b0, b1);
    this.fetchChildren(at, end, seeds);
    const nodesBefore = budget.nodes;
    let best = -INFINITE;
    let house = node === 0 ? this.rootHouse : bestHouseOf(entry);
    let undecided = 0;
    for (let child = at; child < end && best < target; child += CHILD_SIZE) {
      const gain = stack[child + GAIN] as number;
      const sign = stack[child + SIGN] as number;
      const seedsLeft = sign === 0 ? 0 : seeds - gain;
      let least = gain - seedsLeft;
      let most = gain + seedsLeft;
      if (least < target && most >= target) {
        const c0 = stack[child] as number;
        const c1 = stack[child + 1] as number;
        if (seedsLeft <= this.tableSeeds) {
          const mine = rowSum(c0, c1);
          const code = codeAt(this.codes, stack[child + SCORE] as number);
          const value = gain + Math.imul(sign, baseGain(mine, seedsLeft - mine) + 2 * code);
          if (code !== (sign > 0 ? LOWEST_CODE : HIGHEST_CODE)) least = value;
          if (code !== (sign > 0 ? HIGHEST_CODE : LOWEST_CODE)) most = value;
        } else {
          const childEntry = table.find(c0, c1, stack[child + 2] as number, stack[child + 3] as number);
          least = sign > 0 ? gain + lowerOf(childEntry) : gain - upperOf(childEntry);
          most = sign > 0 ? gain + upperOf(childEntry) : gain - lowerOf(childEntry);
        }
      }
      stack[child + SCORE] = most < target ? TRIED : 0;
      if (least >= target) {
        best = least;
        house = stack[child + HOUSE] as number;
      } else if (most < target) best = Math.max(best, most);
      else undecided += 1;
    }

    if (best < target) {
      for (let child = at; undecided > 1 && child < end; child += CHILD_SIZE) {
        if (stack[child + SCORE] === TRIED) continue;
        const bonus =
          stack[child + HOUSE] === house ? INFINITE : stack[child + SIGN] === 1 ? EXTRA_MOVE_BONUS : 0;
        const spare =
          evaluateChild(this.weights, stack, child, seeds) - target * UNITS_PER_SEED - SAFE_MARGIN;
        stack[child + SCORE] =
          (spare > 0 ? spare >> 1 : spare) + bonus + STORED_SEED_BONUS * (stack[child + GAIN] as number);
      }
      for (
        let child = nextChild(stack, at, end);
        child >= 0 && best < target;
        child = nextChild(stack, at, end)
      ) {
        stack[child + SCORE] = TRIED;
        const gain = stack[child + GAIN] as number;
        const value =
          stack[child + SIGN] === 1
            ? gain + this.prove(child, at + FRAME_SIZE, seeds - gain, target - gain)
            : gain - this.prove(child, at + FRAME_SIZE, seeds - gain, gain - target + 1);
        if (budget.spent) return 0;
        if (value >= target) house = stack[child + HOUSE] as number;
        best = Math.max(best, value);
      }
    }

    const reached = best >= target;
    if (node === 0) this.rootHouse = house;
    table.save(
      a0,
      a1,
      b0,
      b1,
      reached ? Math.max(best, lower) : lower,
      reached ? upper : best,
      house,
      budget.nodes - nodesBefore + 1,
    );
    return best;
  }
}
