import {
  evaluate,
  evaluateChild,
  FEATURE_COUNT,
  listFeatures,
  UNITS_PER_SEED,
  type Weights,
} from "../src/engine/evaluation.js";
import {
  CHILD_SIZE,
  expand,
  GAIN,
  type Houses,
  isAvalanche,
  SIGN,
  type Variant,
} from "../src/engine/houses.js";
import { LookAhead } from "../src/engine/look-ahead.js";

export interface Lesson {
  readonly games: number;
  /** The search depth in moves, both for choosing a move and for the value to learn. */
  readonly moves: number;
  /** The learning rate at the start and at the end. It decays exponentially in between. */
  readonly rate: readonly [number, number];
}

const START_SEEDS = [3, 4, 4, 5, 6, 6, 6, 7];
const EXPLORATION = 0.12;
/** TD(λ): how much of a position's target comes from the rest of its game, rather than from its own search. */
const LAMBDA = 0.6;
/** Moves that evaluate more than this below the best are not searched. */
const PRUNING_MARGIN = 2.5 * UNITS_PER_SEED;

// The trajectory has one row per move played: the four groups of houses, then the fields at these offsets.
// ROW is the size of a row.
const [SEEDS, VALUE, STEP_GAIN, STEP_SIGN, ROW] = [4, 5, 6, 7, 8];

/** Temporal-difference learning from games against itself. Changes `weights` in place. */
export class SelfPlay {
  private readonly floatWeights: Float32Array;
  private readonly lookAhead: LookAhead;
  private readonly features = new Int32Array(FEATURE_COUNT);
  private readonly children = new Int32Array(6 * CHILD_SIZE);
  private readonly scores = new Int32Array(6);
  private readonly trajectory = new Int32Array(ROW * 2048);

  constructor(
    private readonly variant: Variant,
    private readonly weights: Weights,
    private readonly random: () => number,
  ) {
    this.floatWeights = Float32Array.from(weights);
    this.lookAhead = new LookAhead(variant, weights);
  }

  learn({ games, moves, rate: [from, to] }: Lesson, onGames: (count: number) => void): void {
    for (let game = 1; game <= games; game++) {
      this.updateWeights(this.play(moves), from * (to / from) ** (game / games));
      if (game % 1000 === 0) onGames(1000);
    }
  }

  /** Plays one game, records it in the trajectory, and returns the offset of its last row. */
  private play(moves: number): number {
    const { trajectory, children } = this;
    const seedsPerHouse = START_SEEDS[Math.floor(this.random() * START_SEEDS.length)] as number;
    trajectory.fill(seedsPerHouse * 0x100401, 0, 4);
    trajectory[SEEDS] = seedsPerHouse * 12;
    if (isAvalanche(this.variant)) this.scatter(seedsPerHouse * 12);
    for (let row = 0; ; row += ROW) {
      const seeds = trajectory[row + SEEDS] as number;
      const count =
        expand(
          this.variant,
          children,
          0,
          trajectory[row] as number,
          trajectory[row + 1] as number,
          trajectory[row + 2] as number,
          trajectory[row + 3] as number,
        ) / CHILD_SIZE;
      const best = this.scoreChildren(count, seeds, moves);
      const exploring = this.random() < (row < 4 * ROW ? 0.6 : EXPLORATION);
      const chosen = exploring ? Math.floor(this.random() * count) : best;
      const gain = children[chosen * CHILD_SIZE + GAIN] as number;
      const sign = children[chosen * CHILD_SIZE + SIGN] as number;
      trajectory[row + VALUE] = this.scores[best] as number;
      trajectory[row + STEP_GAIN] = gain;
      // After a move made only to explore, the rest of the game says nothing about this position, so cut the link.
      trajectory[row + STEP_SIGN] = chosen === best ? sign : 0;
      if (sign === 0) return row;
      for (let group = 0; group < 4; group++)
        trajectory[row + ROW + group] = children[chosen * CHILD_SIZE + group] as number;
      trajectory[row + ROW + SEEDS] = seeds - gain;
    }
  }

  /** Avalanche is played from uneven starts. Each house gets a seed, and the rest fall at random. */
  private scatter(seeds: number): void {
    const { trajectory } = this;
    trajectory.fill(0x100401, 0, 4);
    for (let seed = 12; seed < seeds; seed++) {
      const house = Math.floor(this.random() * 12);
      const group = Math.floor(house / 3);
      trajectory[group] = (trajectory[group] as number) + (1 << (10 * (house % 3)));
    }
  }

  private scoreChildren(count: number, seeds: number, moves: number): number {
    const { children, scores } = this;
    let staticBest = -Infinity;
    for (let index = 0; index < count; index++) {
      scores[index] = evaluateChild(this.weights, children, index * CHILD_SIZE, seeds);
      staticBest = Math.max(staticBest, scores[index] as number);
    }
    let best = -1;
    for (let index = 0; index < count; index++) {
      if ((scores[index] as number) < staticBest - PRUNING_MARGIN) continue;
      const at = index * CHILD_SIZE;
      const sign = children[at + SIGN] as number;
      if (sign !== 0 && moves > 1) {
        const houses = [
          children[at],
          children[at + 1],
          children[at + 2],
          children[at + 3],
        ] as unknown as Houses;
        scores[index] =
          (children[at + GAIN] as number) * UNITS_PER_SEED + sign * this.lookAhead.valueOf(houses, moves - 1);
      }
      if (best < 0 || (scores[index] as number) > (scores[best] as number)) best = index;
    }
    return best;
  }

  private updateWeights(last: number, rate: number): void {
    const { trajectory, features, floatWeights, weights } = this;
    let target = 0;
    for (let row = last; row >= 0; row -= ROW) {
      const sign = trajectory[row + STEP_SIGN] as number;
      const value = trajectory[row + VALUE] as number;
      const laterReturn = (trajectory[row + STEP_GAIN] as number) * UNITS_PER_SEED + sign * target;
      target = sign === 0 ? value : (1 - LAMBDA) * value + LAMBDA * laterReturn;
      const seeds = trajectory[row + SEEDS] as number;
      const step =
        rate *
        (target -
          evaluate(
            weights,
            trajectory[row] as number,
            trajectory[row + 1] as number,
            trajectory[row + 2] as number,
            trajectory[row + 3] as number,
            seeds,
          ));
      listFeatures(features, trajectory, row, seeds);
      for (let index = 0; index < FEATURE_COUNT; index++) {
        const feature = features[index] as number;
        const weight = (floatWeights[feature] as number) + step;
        floatWeights[feature] = weight;
        weights[feature] = Math.floor(weight + 0.5);
      }
    }
  }
}
