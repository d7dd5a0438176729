// What moving first is worth in one game, in rating points. Self-play gives a first guess, and a pool's games correct
// it. Ratings are relative to their pool, so only those games can tell a pool of experts from one of beginners.

import { NEW_RATING, type Rating, SCALE, type Score } from "./glicko.js";

/** What moving first is worth between equal programs under one set of rules, at each level from the weakest. */
export type SelfPlay = readonly number[];

export interface PastGame {
  readonly firstId: string;
  readonly secondId: string;
  /** The first player's. */
  readonly score: Score;
}

export interface Evidence {
  /**
   * A pool's latest games under one set of rules. None is by either of the two who are being rated, so that nobody can
   * make the evidence for their own games.
   */
  readonly games: readonly PastGame[];
  /** The present ratings of those games' players and of the two. Whoever is missing counts as a newcomer. */
  readonly ratings: ReadonlyMap<string, number>;
}

export const GAMES_OF_EVIDENCE = 200;

// The figures below were chosen on simulated ladders. After changing one, run `npm run bench -- first-move`.

/** The allowance stays within this many points of the range that the levels span. */
export const BEYOND_LEVELS = 100;
/** The first guess's standard deviation, as a share of the allowed range. It is wide so that a few dozen games outweigh it. */
const DOUBT_OF_GUESS = 0.75;
/** The first guess takes this many rating points for one level. */
const POINTS_A_LEVEL = 250;
/** A rating may be inflated by the very advantage that is being measured, so only this share of it is believed. */
const TRUST_IN_RATING = 0.7;
/** The standard deviation of a player's strength around that share, in rating points. */
const DOUBT_OF_STRENGTH = 200;
/** One pair's games together weigh at most this many times as much as the median pair's. */
const MOST_OF_PAIR = 2;

const ROUNDS = 8;
/** All unknowns move at once, so full Newton steps would overshoot. */
const STEP_SHARE = 0.7;

/** One unknown of a logistic regression, on Glicko-2's own scale, with a normal prior. */
class Unknown {
  value: number;
  private pull = 0;
  private certainty = 0;

  constructor(
    private readonly guess: number,
    private readonly doubt: number,
  ) {
    this.value = guess;
  }

  /** Counts a game whose log-odds hold this unknown `times` times. */
  observe(times: number, surprise: number, variance: number): void {
    this.pull += times * surprise;
    this.certainty += times * times * variance;
  }

  step(): void {
    const prior = 1 / (this.doubt * this.doubt);
    const newton = (this.pull + (this.guess - this.value) * prior) / (this.certainty + prior);
    this.value += STEP_SHARE * clamp(newton, -1, 1);
    this.pull = 0;
    this.certainty = 0;
  }
}

/**
 * The allowance for a game between `pair`. It is a straight line in the two players' mean rating, fitted to the evidence
 * together with the strength of each player there.
 */
export function estimateAllowance(selfPlay: SelfPlay, evidence: Evidence, pair: readonly string[]): number {
  const least = Math.min(...selfPlay) - BEYOND_LEVELS;
  const most = Math.max(...selfPlay) + BEYOND_LEVELS;
  const base = new Unknown(mean(selfPlay) / SCALE, (DOUBT_OF_GUESS * (most - least)) / SCALE);
  const steepest = (most - least) / (selfPlay.length * POINTS_A_LEVEL);
  const slope = new Unknown(riseByLevel(selfPlay) / POINTS_A_LEVEL, steepest / 2);

  const aboveAverage = (id: string): number =>
    ((evidence.ratings.get(id) ?? NEW_RATING.rating) - NEW_RATING.rating) / SCALE;
  const strengths = new Map<string, Unknown>();
  const strengthOf = (id: string): Unknown => {
    if (!strengths.has(id))
      strengths.set(id, new Unknown(TRUST_IN_RATING * aboveAverage(id), DOUBT_OF_STRENGTH / SCALE));
    return strengths.get(id) as Unknown;
  };
  const weights = weightsOf(evidence.games);
  const games = evidence.games.map(({ firstId, secondId, score }, index) => ({
    first: strengthOf(firstId),
    second: strengthOf(secondId),
    standard: (aboveAverage(firstId) + aboveAverage(secondId)) / 2,
    weight: weights[index] as number,
    score,
  }));

  for (let round = 0; round < ROUNDS; round++) {
    for (const { first, second, standard, weight, score } of games) {
      const expected = 1 / (1 + Math.exp(second.value - first.value - base.value - slope.value * standard));
      const surprise = weight * (score - expected);
      const variance = weight * expected * (1 - expected);
      base.observe(1, surprise, variance);
      slope.observe(standard, surprise, variance);
      first.observe(1, surprise, variance);
      second.observe(-1, surprise, variance);
    }
    for (const unknown of [base, slope, ...strengths.values()]) unknown.step();
  }
  return clamp(SCALE * (base.value + slope.value * mean(pair.map(aboveAverage))), least, most);
}

/**
 * The `edge` that gives a player this allowance in full. Glicko-2 discounts a lead by its doubt of the opponent's
 * rating, but who moved first is not in doubt.
 */
export function edgeAgainst(opponent: Rating, allowance: number): number {
  return allowance * Math.sqrt(1 + 3 * (opponent.deviation / SCALE / Math.PI) ** 2);
}

/** Each game's weight, such that two accounts cannot outweigh a pool by playing each other often. */
function weightsOf(games: readonly PastGame[]): number[] {
  const pairs = games.map(({ firstId: one, secondId: other }) =>
    one < other ? `${one} ${other}` : `${other} ${one}`,
  );
  const counts = new Map<string, number>();
  for (const pair of pairs) counts.set(pair, (counts.get(pair) ?? 0) + 1);
  // With this zero, a pair that has no other to be compared with weighs nothing.
  const sorted = [0, ...counts.values()].sort((a, b) => a - b);
  const median = sorted[Math.floor(counts.size / 2)] as number;
  return pairs.map((pair) => Math.min(1, (MOST_OF_PAIR * median) / (counts.get(pair) as number)));
}

/** The slope of the least-squares line through the levels. */
function riseByLevel(selfPlay: SelfPlay): number {
  const middle = (selfPlay.length - 1) / 2;
  const covariance = mean(selfPlay.map((points, level) => points * (level - middle)));
  return covariance / mean(selfPlay.map((_, level) => (level - middle) ** 2));
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}
