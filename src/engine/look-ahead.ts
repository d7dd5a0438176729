import { evaluateChild, UNITS_PER_SEED, type Weights } from "./evaluation.js";
import {
  CHILD_SIZE,
  expand,
  FRAME_SIZE,
  GAIN,
  type Houses,
  newStack,
  nextChild,
  SCORE,
  SIGN,
  seedsInPlay,
  TRIED,
  type Variant,
} from "./houses.js";

const stack = newStack();
const INFINITE = 1 << 20;

/**
 * Plain alpha-beta to a fixed depth, with no transposition table, so the same position always gets the
 * same value. Without weights it counts only the seeds stored.
 */
export class LookAhead {
  constructor(
    private readonly variant: Variant,
    private readonly weights: Weights | null,
  ) {}

  /** What the mover gains, in evaluation units, looking at least one move ahead. */
  valueOf(houses: Houses, moves: number): number {
    stack.set(houses);
    return this.search(0, CHILD_SIZE, seedsInPlay(houses), moves, -INFINITE, INFINITE);
  }

  private search(
    node: number,
    at: number,
    seeds: number,
    moves: number,
    alpha: number,
    beta: number,
  ): number {
    const { variant, weights } = this;
    const end = expand(
      variant,
      stack,
      at,
      stack[node] as number,
      stack[node + 1] as number,
      stack[node + 2] as number,
      stack[node + 3] as number,
    );
    for (let child = at; child < end; child += CHILD_SIZE) {
      stack[child + SCORE] = weights
        ? evaluateChild(weights, stack, child, seeds)
        : (stack[child + GAIN] as number) * UNITS_PER_SEED;
    }
    let best = -INFINITE;
    for (
      let child = nextChild(stack, at, end);
      child >= 0 && best < beta;
      child = nextChild(stack, at, end)
    ) {
      let value = stack[child + SCORE] as number;
      stack[child + SCORE] = TRIED;
      const sign = stack[child + SIGN] as number;
      if (sign !== 0 && moves > 1) {
        const gain = stack[child + GAIN] as number;
        const low = Math.max(alpha, best) - gain * UNITS_PER_SEED;
        const high = beta - gain * UNITS_PER_SEED;
        const rest =
          sign > 0
            ? this.search(child, at + FRAME_SIZE, seeds - gain, moves - 1, low, high)
            : 0 - this.search(child, at + FRAME_SIZE, seeds - gain, moves - 1, 0 - high, 0 - low);
        value = gain * UNITS_PER_SEED + rest;
      }
      if (value > best) best = value;
    }
    return best;
  }
}
