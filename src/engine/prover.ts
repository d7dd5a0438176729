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
  UNCOUNTED,
  type Variant,
} from "./houses.js";
import { houseIn, lowerOf, ProofTable, upperOf } from "./proof-table.js";

export interface Proof {
  /** At least the target if the mover can gain that much, and `house` does; else the most they can gain. */
  readonly bound: number;
  readonly house: number;
}

const INFINITE = 1 << 20;
/** Any good enough move will do, so those that leave less to prove come early: they store seeds or keep the turn. */
const FOR_A_SEED_STORED = 1.5 * SEED;
const FOR_AN_EXTRA_MOVE = SEED;

/** Searches to the end of the game. The evaluation only orders the moves, so every bound is proven. */
export class Prover {
  readonly table = new ProofTable();
  private readonly stack = newStack();
  private weights: Weights = new Int16Array(0);
  private rootHouse = -1;

  constructor(private readonly budget: Budget) {}

  use(variant: Variant, weights: Weights): void {
    this.table.variant = variant;
    this.weights = weights;
  }

  /** Whether the mover can gain `target` seeds, trying `hint` first. Null if the budget ran out. */
  test(houses: Houses, target: number, hint: number): Proof | null {
    this.stack.set(houses);
    this.rootHouse = hint;
    const bound = this.prove(0, CHILD, seedsInPlay(houses), target);
    return this.budget.spent ? null : { bound, house: this.rootHouse };
  }

  private prove(node: number, at: number, seeds: number, wanted: number): number {
    const { stack, table, budget } = this;
    if (budget.tick()) return 0;
    // When every seed ends in a store, the gain is odd or even as their number is.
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

    // First whatever is known of the children without searching them: one may settle it.
    const end = expand(table.variant, stack, at, a0, a1, b0, b1);
    const before = budget.nodes;
    let best = -INFINITE;
    let house = node === 0 ? this.rootHouse : houseIn(entry);
    let open = 0;
    for (let child = at; child < end && best < target; child += CHILD) {
      const gain = stack[child + GAIN] as number;
      const sign = stack[child + SIGN] as number;
      const left = sign === 0 ? 0 : seeds - gain;
      let least = gain - left;
      let most = gain + left;
      if (least < target && most >= target) {
        const known = table.find(
          stack[child] as number,
          stack[child + 1] as number,
          stack[child + 2] as number,
          stack[child + 3] as number,
        );
        least = sign > 0 ? gain + lowerOf(known) : gain - upperOf(known);
        most = sign > 0 ? gain + upperOf(known) : gain - lowerOf(known);
      }
      stack[child + SCORE] = most < target ? TRIED : 0;
      if (least >= target) {
        best = least;
        house = stack[child + HOUSE] as number;
      } else if (most < target) best = Math.max(best, most);
      else open += 1;
    }

    if (best < target) {
      for (let child = at; open > 1 && child < end; child += CHILD) {
        if (stack[child + SCORE] === TRIED) continue;
        const bonus =
          stack[child + HOUSE] === house ? INFINITE : stack[child + SIGN] === 1 ? FOR_AN_EXTRA_MOVE : 0;
        stack[child + SCORE] =
          evaluateChild(this.weights, stack, child, seeds) +
          bonus +
          FOR_A_SEED_STORED * (stack[child + GAIN] as number);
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
            ? gain + this.prove(child, at + FRAME, seeds - gain, target - gain)
            : gain - this.prove(child, at + FRAME, seeds - gain, gain - target + 1);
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
      budget.nodes - before + 1,
    );
    return best;
  }
}
