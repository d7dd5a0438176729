import type { Budget } from "./budget.js";
import type { EndgameTable } from "./endgames/table.js";
import * as endgameTable from "./endgames/table.js";
import type { Weights } from "./evaluation.js";
import * as evaluation from "./evaluation.js";
import type { Houses, Variant } from "./houses.js";
import * as generator from "./houses.js";
import { type ProofOrder, proofOrderOf } from "./proof-order.js";
import * as proofTable from "./proof-table.js";

// packing.ts explains why these imports are copied.
const { baseGain, codeAt, filledSeeds, HIGHEST_CODE, indexOf, LOWEST_CODE } = endgameTable;
const { evaluateChild, UNITS_PER_SEED } = evaluation;
const { CHILD_SIZE, FRAME_SIZE, GAIN, HOUSE, SCORE, SIGN, TRIED, UNCOUNTED } = generator;
const { expand, newStack, nextChild, rowSum, seedsInPlay } = generator;
const { bestHouseOf, lowerOf, NOT_FOUND, upperOf } = proofTable;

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
/** Within this many seeds of the endgame table, proving a clear position again is quicker than looking it up. */
const LOOK_UP_HEIGHT = 4;
/** Further than this from the endgame table, it pays to look up every child before searching any. */
const CHILDREN_HEIGHT = 8;

/** A proof runs to its end before another starts, so all provers can share these. */
const stack = newStack();
/** The slack that each child on the stack leaves its parent's mover, at the child's offset. */
const slacks = newStack();

/** Searches to the end of the game. The evaluation only orders the moves, so every bound is proven. */
export class Prover {
  readonly table: proofTable.ProofTable;
  private weights: Weights = new Int16Array(0);
  private order: ProofOrder = proofOrderOf(0);
  private rootHouse = -1;
  private codes: Uint8Array = NO_CODES;
  /** The endgame table covers positions with up to this many seeds in play. */
  tableSeeds = 0;

  constructor(
    private readonly budget: Budget,
    tableMb: number,
  ) {
    this.table = new proofTable.ProofTable(tableMb);
  }

  use(variant: Variant, weights: Weights, endgames?: EndgameTable): void {
    this.table.variant = variant;
    this.weights = weights;
    this.order = proofOrderOf(variant);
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
    stack.set(houses);
    this.rootHouse = hint;
    const bound = this.prove(0, CHILD_SIZE, seedsInPlay(houses), target, 0);
    return this.budget.spent ? null : { bound, house: this.rootHouse };
  }

  /** Reads every child's bucket in one short loop, so that the processor waits for all that memory at once. */
  private fetchChildren(at: number, end: number): void {
    let read = 0;
    for (let child = at; child < end; child += CHILD_SIZE) {
      read ^= this.table.touch(
        stack[child] as number,
        stack[child + 1] as number,
        stack[child + 2] as number,
        stack[child + 3] as number,
      );
    }
    // Store the result in the root's unused score, or the compiler would drop the reads as dead code.
    stack[SCORE] = read;
  }

  /** `slack` is explained in proof-order.ts. It only decides which shortcuts are worth trying, and never a bound. */
  private prove(node: number, at: number, seeds: number, wanted: number, slack: number): number {
    const { table, budget, order, tableSeeds } = this;
    if (budget.tick()) return 0;
    // When every seed ends in a store, the gain has the same parity as the seeds in play, so round the target up.
    const target = table.variant & UNCOUNTED ? wanted : wanted + ((wanted ^ seeds) & 1);
    const a0 = stack[node] as number;
    const a1 = stack[node + 1] as number;
    const b0 = stack[node + 2] as number;
    const b1 = stack[node + 3] as number;
    const height = seeds - tableSeeds;
    const entry =
      height > LOOK_UP_HEIGHT || slack <= order.clearSlack ? table.find(a0, a1, b0, b1) : NOT_FOUND;
    if (entry !== NOT_FOUND) {
      if (node !== 0 && lowerOf(entry) >= target) return lowerOf(entry);
      if (upperOf(entry) < target) return upperOf(entry);
    }

    // Check every child's known bounds before searching any, because one may already give a cutoff.
    const end = expand(table.variant, stack, at, a0, a1, b0, b1);
    const isHopeless = slack < -order.clearSlack;
    if (height > (isHopeless ? LOOK_UP_HEIGHT : CHILDREN_HEIGHT)) this.fetchChildren(at, end);
    let best = -INFINITE;
    let open = 0;
    for (let child = at; child < end; child += CHILD_SIZE) {
      const gain = stack[child + GAIN] as number;
      const sign = stack[child + SIGN] as number;
      const seedsLeft = Math.imul(seeds - gain, sign & 1);
      let least = gain - seedsLeft;
      let most = gain + seedsLeft;
      if (least < target && most >= target) {
        const c0 = stack[child] as number;
        const c1 = stack[child + 1] as number;
        const d0 = stack[child + 2] as number;
        const d1 = stack[child + 3] as number;
        if (seedsLeft <= tableSeeds) {
          const mine = rowSum(c0, c1);
          const code = codeAt(this.codes, indexOf(c0, c1, d0, d1, mine, seedsLeft - mine));
          const value = gain + Math.imul(sign, baseGain(mine, seedsLeft - mine) + 2 * code);
          // When the turn passes, the opponent's lowest code is the mover's highest.
          const ownCode = code ^ ((sign >> 1) & HIGHEST_CODE);
          if (ownCode !== LOWEST_CODE) least = value;
          if (ownCode !== HIGHEST_CODE) most = value;
        } else if (height > CHILDREN_HEIGHT && !isHopeless) {
          const childEntry = table.find(c0, c1, d0, d1);
          if (childEntry !== NOT_FOUND) {
            least = sign > 0 ? gain + lowerOf(childEntry) : gain - upperOf(childEntry);
            most = sign > 0 ? gain + upperOf(childEntry) : gain - lowerOf(childEntry);
          }
        }
      }
      if (least >= target) {
        if (node === 0) this.rootHouse = stack[child + HOUSE] as number;
        if (height > LOOK_UP_HEIGHT)
          table.save(a0, a1, b0, b1, least, true, stack[child + HOUSE] as number, 1);
        return least;
      }
      if (most < target) {
        best = Math.max(best, most);
        stack[child + SCORE] = TRIED;
      } else {
        open += 1;
        stack[child + SCORE] = 0;
      }
    }

    let house = node === 0 ? this.rootHouse : bestHouseOf(entry);
    if (open > 1 && !isHopeless) {
      for (let child = at; child < end; child += CHILD_SIZE) {
        if (stack[child + SCORE] !== TRIED)
          stack[child + SCORE] = stack[child + HOUSE] === house ? INFINITE : order.easeOf(stack, child);
      }
    }
    const nodesBefore = budget.nodes;
    let evaluated = 0;
    let child = at - CHILD_SIZE;
    while (open > 0 && best < target) {
      let slackLeft = slack;
      if (isHopeless) {
        // Every move is expected to fail, so their order is not worth working out.
        do child += CHILD_SIZE;
        while (stack[child + SCORE] === TRIED);
      } else {
        // Risk only lowers a score, so a child is not evaluated until it comes first without that.
        child = nextChild(stack, at, end);
        const bit = 1 << (stack[child + HOUSE] as number);
        if ((evaluated & bit) === 0) {
          evaluated |= bit;
          slacks[child] = evaluateChild(this.weights, stack, child, seeds) - target * UNITS_PER_SEED;
          const risk = order.riskOf(slacks[child] as number);
          stack[child + SCORE] = (stack[child + SCORE] as number) - risk;
          if (risk > 0 && open > 1) continue;
        }
        slackLeft = slacks[child] as number;
      }
      stack[child + SCORE] = TRIED;
      open -= 1;
      const gain = stack[child + GAIN] as number;
      const value =
        stack[child + SIGN] === 1
          ? gain + this.prove(child, at + FRAME_SIZE, seeds - gain, target - gain, slackLeft)
          : gain -
            this.prove(
              child,
              at + FRAME_SIZE,
              seeds - gain,
              gain - target + 1,
              0 - slackLeft - UNITS_PER_SEED,
            );
      if (budget.spent) return 0;
      if (value >= target) house = stack[child + HOUSE] as number;
      best = Math.max(best, value);
    }

    if (node === 0) this.rootHouse = house;
    table.save(a0, a1, b0, b1, best, best >= target, house, budget.nodes - nodesBefore + 1);
    return best;
  }
}
