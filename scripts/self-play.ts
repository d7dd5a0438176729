import {
  evaluate,
  evaluateChild,
  FEATURE_COUNT,
  listFeatures,
  SEED,
  type Weights,
} from "../src/engine/evaluation.js";
import { CHILD, expand, GAIN, type Houses, SIGN, type Variant } from "../src/engine/houses.js";
import { LookAhead } from "../src/engine/look-ahead.js";

export interface Lesson {
  readonly games: number;
  /** Moves looked ahead, both to choose and to judge. */
  readonly moves: number;
  /** The share of an error that each weight takes up, falling from the first to the second. */
  readonly rate: readonly [number, number];
}

const START_SEEDS = [3, 4, 4, 5, 6, 6, 6, 7];
const EXPLORATION = 0.12;
/** How much a position learns from the rest of its game, rather than from its own look ahead. */
const LAMBDA = 0.6;
/** Only moves that look nearly as good as the best are looked into. */
const WORTH_A_LOOK = 2.5 * SEED;

// One row a move played: the houses, then these.
const [SEEDS, VALUE, STEP_GAIN, STEP_SIGN, ROW] = [4, 5, 6, 7, 8];

/** Temporal-difference learning from games against itself. Changes `weights` in place. */
export class SelfPlay {
  private readonly exact: Float32Array;
  private readonly lookAhead: LookAhead;
  private readonly features = new Int32Array(FEATURE_COUNT);
  private readonly children = new Int32Array(6 * CHILD);
  private readonly scores = new Int32Array(6);
  private readonly trail = new Int32Array(ROW * 2048);

  constructor(
    private readonly variant: Variant,
    private readonly weights: Weights,
    private readonly random: () => number,
  ) {
    this.exact = Float32Array.from(weights);
    this.lookAhead = new LookAhead(variant, weights);
  }

  learn({ games, moves, rate: [from, to] }: Lesson, onGames: (count: number) => void): void {
    for (let game = 1; game <= games; game++) {
      this.review(this.play(moves), from * (to / from) ** (game / games));
      if (game % 1000 === 0) onGames(1000);
    }
  }

  /** Plays one game into the trail, and returns where the trail ends. */
  private play(moves: number): number {
    const { trail, children } = this;
    const each = START_SEEDS[Math.floor(this.random() * START_SEEDS.length)] as number;
    trail.fill(each * 0x100401, 0, 4);
    trail[SEEDS] = each * 12;
    for (let row = 0; ; row += ROW) {
      const seeds = trail[row + SEEDS] as number;
      const count =
        expand(
          this.variant,
          children,
          0,
          trail[row] as number,
          trail[row + 1] as number,
          trail[row + 2] as number,
          trail[row + 3] as number,
        ) / CHILD;
      const best = this.judge(count, seeds, moves);
      const exploring = this.random() < (row < 4 * ROW ? 0.6 : EXPLORATION);
      const chosen = exploring ? Math.floor(this.random() * count) : best;
      const gain = children[chosen * CHILD + GAIN] as number;
      const sign = children[chosen * CHILD + SIGN] as number;
      trail[row + VALUE] = this.scores[best] as number;
      trail[row + STEP_GAIN] = gain;
      // What follows a move made only to explore says nothing about this position.
      trail[row + STEP_SIGN] = chosen === best ? sign : 0;
      if (sign === 0) return row;
      for (let group = 0; group < 4; group++)
        trail[row + ROW + group] = children[chosen * CHILD + group] as number;
      trail[row + ROW + SEEDS] = seeds - gain;
    }
  }

  private judge(count: number, seeds: number, moves: number): number {
    const { children, scores } = this;
    let likely = -Infinity;
    for (let index = 0; index < count; index++) {
      scores[index] = evaluateChild(this.weights, children, index * CHILD, seeds);
      likely = Math.max(likely, scores[index] as number);
    }
    let best = -1;
    for (let index = 0; index < count; index++) {
      if ((scores[index] as number) < likely - WORTH_A_LOOK) continue;
      const at = index * CHILD;
      const sign = children[at + SIGN] as number;
      if (sign !== 0 && moves > 1) {
        const houses = [
          children[at],
          children[at + 1],
          children[at + 2],
          children[at + 3],
        ] as unknown as Houses;
        scores[index] =
          (children[at + GAIN] as number) * SEED + sign * this.lookAhead.valueOf(houses, moves - 1);
      }
      if (best < 0 || (scores[index] as number) > (scores[best] as number)) best = index;
    }
    return best;
  }

  private review(last: number, rate: number): void {
    const { trail, features, exact, weights } = this;
    let target = 0;
    for (let row = last; row >= 0; row -= ROW) {
      const sign = trail[row + STEP_SIGN] as number;
      const value = trail[row + VALUE] as number;
      const followed = (trail[row + STEP_GAIN] as number) * SEED + sign * target;
      target = sign === 0 ? value : (1 - LAMBDA) * value + LAMBDA * followed;
      const seeds = trail[row + SEEDS] as number;
      const step =
        rate *
        (target -
          evaluate(
            weights,
            trail[row] as number,
            trail[row + 1] as number,
            trail[row + 2] as number,
            trail[row + 3] as number,
            seeds,
          ));
      listFeatures(features, trail, row, seeds);
      for (let index = 0; index < FEATURE_COUNT; index++) {
        const feature = features[index] as number;
        const weight = (exact[feature] as number) + step;
        exact[feature] = weight;
        weights[feature] = Math.floor(weight + 0.5);
      }
    }
  }
}
