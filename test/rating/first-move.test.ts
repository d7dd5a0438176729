import { describe, expect, it } from "vitest";
import { seededRandom } from "../../src/engine/random.js";
import { BEYOND_LEVELS, edgeAgainst, estimateAllowance, type PastGame } from "../../src/rating/first-move.js";
import { NEW_RATING, rateGame, type Score } from "../../src/rating/glicko.js";
import { simulateGaps } from "../support/simulated-ladder.js";

const SELF_PLAY = [20, 20, 120, 150, 350];
const PAIR = ["ann", "bob"];
const DOZEN = [..."abcdefghijkl"];

const chanceOf = (points: number): number => 1 / (1 + 10 ** (-points / 400));
const estimate = (games, ratings = {}, selfPlay = SELF_PLAY): number =>
  estimateAllowance(selfPlay, { games, ratings: new Map(Object.entries(ratings)) }, PAIR);
const repeated = (count: number, game: PastGame): PastGame[] => Array(count).fill(game);

/** Everybody meets everybody from both seats, and the first player scores as a lead of `points` predicts. */
function allPlayAll(
  ids: string[],
  points: (firstId: string, secondId: string) => number,
  seed = 1,
): PastGame[] {
  const random = seededRandom(seed);
  return ids.flatMap((firstId) =>
    ids
      .filter((id) => id !== firstId)
      .map((secondId) => ({
        firstId,
        secondId,
        score: random() < chanceOf(points(firstId, secondId)) ? 1 : 0,
      })),
  );
}

function meanOver(seeds: number, measure: (seed: number) => number): number {
  return (
    Array.from({ length: seeds }, (_, seed) => measure(seed)).reduce((sum, value) => sum + value) / seeds
  );
}

describe("the allowance for moving first", () => {
  it("begins from self-play, higher for stronger players, and can favour the second player", () => {
    expect(estimate([])).toBeCloseTo(132);
    expect(estimate([], { ann: 1900, bob: 1900 })).toBeGreaterThan(200);
    expect(estimate([], { ann: 1900, bob: 1100 })).toBeCloseTo(132);
    expect(estimate([], { ann: 2100, bob: 2100 }, [50, 20, 0, -80, -40])).toBeLessThan(-50);
  });

  it.each([-40, 20, 150, 350])("finds an advantage of %i in a pool where all are rated 1500", (points) => {
    const found = meanOver(40, (seed) => estimate(allPlayAll(DOZEN, () => points, seed)));
    // Fitting the players' strengths to few games each overstates a large advantage a little.
    expect(Math.abs(found - points)).toBeLessThan(15 + Math.abs(points) / 20);
  });

  it("differs by strength within one pool, even against the trend of self-play", () => {
    const [weak, strong] = [DOZEN, DOZEN.map((id) => id.toUpperCase())];
    const ratings = Object.fromEntries([...weak.map((id) => [id, 1100]), ...strong.map((id) => [id, 1900])]);
    const games = [...allPlayAll(weak, () => 300), ...allPlayAll(strong, () => 0)];
    const at = (rating: number) => estimate(games, { ...ratings, ann: rating, bob: rating });
    expect(at(1100) - at(1900)).toBeGreaterThan(100);
  });

  it("sees the advantage through the inflated rating of somebody who always moves first", () => {
    const found = meanOver(40, (seed) => {
      const games = allPlayAll(DOZEN, () => 300, seed).map((game) =>
        game.secondId === "a" ? { ...game, firstId: "a", secondId: game.firstId } : game,
      );
      return estimate(games, { a: 1800 });
    });
    expect(Math.abs(found - 300)).toBeLessThan(25);
  });

  it("does not take a strong player's wins for the first move's", () => {
    const strongFirst = DOZEN.flatMap((secondId) => repeated(4, { firstId: "star", secondId, score: 1 }));
    const even = allPlayAll(DOZEN, () => 0);
    expect(estimate([...even, ...strongFirst], { star: 2000 }) - estimate(even)).toBeLessThan(15);
  });

  it.each([0, 1] as const)("hardly moves for two accounts whose first player always scores %i", (score) => {
    const thrown = (count: number) => [
      ...repeated(count, { firstId: "x", secondId: "y", score }),
      ...repeated(count, { firstId: "y", secondId: "x", score }),
    ];
    const honest = allPlayAll(DOZEN, () => 150);
    expect(estimate(thrown(100))).toBe(estimate([]));
    expect(Math.abs(estimate([...honest, ...thrown(34)]) - estimate(honest))).toBeLessThan(20);
  });

  it("stays near the levels' range, whatever a whole pool does", () => {
    const always = (points: number) => estimate(allPlayAll(DOZEN, () => points));
    expect([always(-9999), always(9999)]).toEqual([20 - BEYOND_LEVELS, 350 + BEYOND_LEVELS]);
  });

  it("is worth as much against a newcomer as against a known player", () => {
    const player = { ...NEW_RATING, deviation: 60 };
    for (const opponent of [NEW_RATING, player]) {
      const gain = (score: Score) =>
        rateGame(player, opponent, score, edgeAgainst(opponent, 200)).rating - 1500;
      expect(gain(0) / (gain(0) - gain(1))).toBeCloseTo(chanceOf(200), 2);
    }
  });

  it("keeps two equals level on a new ladder where the first player wins 88%, as a fixed one does not", () => {
    const scores = Array.from({ length: 25 }, (_, index): Score => (index < 22 ? 1 : 0));
    const ladder = { levels: DOZEN.map(() => 5), scores: () => scores, games: 300 };
    const gapWith = (allowance) => meanOver(30, (seed) => simulateGaps({ ...ladder, allowance }, seed)[299]);
    expect(gapWith(50)).toBeGreaterThan(500);
    expect(Math.abs(gapWith(SELF_PLAY))).toBeLessThan(50);
  });
});
