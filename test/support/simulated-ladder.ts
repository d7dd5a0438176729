// A ladder from a cold start, on which one player always moves first and an equal never does.
import { pick, seededRandom } from "../../src/engine/random.js";
import {
  edgeAgainst,
  estimateAllowance,
  GAMES_OF_EVIDENCE,
  type PastGame,
  type SelfPlay,
} from "../../src/rating/first-move.js";
import { afterIdleTime, NEW_RATING, type Rating, rateGame, type Score } from "../../src/rating/glicko.js";

export interface SimulatedLadder {
  /** Each player's level. The first of them always moves first, and the second never does. */
  readonly levels: readonly number[];
  /** The first player's scores between two levels, from which results are drawn. */
  readonly scores: (first: number, second: number) => readonly Score[];
  /** What the estimate begins from, or a fixed edge to use in its place. */
  readonly allowance: SelfPlay | number;
  readonly games: number;
}

/** The ladder has ten games a day. */
const BETWEEN_GAMES_MS = 8_640_000;

/** After each game, how far the player who always moves first is rated above the one who never does. */
export function simulateGaps({ levels, scores, allowance, games }: SimulatedLadder, seed: number): number[] {
  const random = seededRandom(seed);
  const players = levels.map((level, index) => ({
    id: String(index),
    level,
    rating: NEW_RATING,
    playedAt: 0,
  }));
  const [always, never] = players;
  const played: PastGame[] = [];
  const ratings = new Map<string, number>();

  const edgesFor = (pair: readonly string[]): ((opponent: Rating) => number) => {
    if (typeof allowance === "number") return () => allowance;
    const others = played.filter(
      ({ firstId, secondId }) => !pair.includes(firstId) && !pair.includes(secondId),
    );
    const points = estimateAllowance(allowance, { games: others.slice(-GAMES_OF_EVIDENCE), ratings }, pair);
    return (opponent) => edgeAgainst(opponent, points);
  };

  return Array.from({ length: games }, (_, index) => {
    const now = index * BETWEEN_GAMES_MS;
    const one = pick(players, random);
    const other = pick(
      players.filter((player) => player !== one),
      random,
    );
    const [first, second] = other === always || one === never ? [other, one] : [one, other];
    const score = pick(scores(first.level, second.level), random);
    const edge = edgesFor([first.id, second.id]);
    const firstWas = afterIdleTime(first.rating, now - first.playedAt);
    const secondWas = afterIdleTime(second.rating, now - second.playedAt);
    first.rating = rateGame(firstWas, secondWas, score, edge(secondWas));
    second.rating = rateGame(secondWas, firstWas, (1 - score) as Score, -edge(firstWas));
    for (const player of [first, second]) {
      player.playedAt = now;
      ratings.set(player.id, player.rating.rating);
    }
    played.push({ firstId: first.id, secondId: second.id, score });
    return (always?.rating.rating ?? 0) - (never?.rating.rating ?? 0);
  });
}
