// Weighs a player's hard moves against what is usual. The benchmark `evidence` measures these thresholds.

import type { HardMove } from "./hard-moves.js";

export type Reading = "too-few" | "usual" | "far-more";

export interface Evidence {
  readonly games: number;
  readonly hard: number;
  readonly found: number;
  readonly reading: Reading;
}

/** How many of a player's games are looked at, and the fewest moves of a game that is worth a look. */
export const GAMES_WEIGHED = 10;
export const FEWEST_MOVES = 12;
/** Of ten hard moves, computer level 4 finds about this many, and the lower levels fewer. */
export const USUAL_IN_TEN = 4;
const FEWEST_HARD_MOVES = 10;
/** A player stands out if the chance that a usual one does as well is below this. */
const RARELY = 0.01;

/** Takes the hard moves of each game, the latest game first. */
export function weigh(games: readonly (readonly HardMove[])[]): Evidence {
  // A position counts only the first time that the player met it, since they may have studied it afterwards.
  const moves = [...new Map(games.flat().map((move) => [move.position, move])).values()];
  const [hard, found] = [moves.length, moves.filter((move) => move.found).length];
  const reading =
    hard < FEWEST_HARD_MOVES ? "too-few" : chanceOfAtLeast(found, hard) < RARELY ? "far-more" : "usual";
  return { games: games.length, hard, found, reading };
}

/** The upper tail of the binomial distribution. */
function chanceOfAtLeast(found: number, hard: number): number {
  const usual = USUAL_IN_TEN / 10;
  let [chance, exactly] = [0, usual ** hard];
  for (let count = hard; count >= found; count--) {
    chance += exactly;
    exactly *= (count / (hard - count + 1)) * ((1 - usual) / usual);
  }
  return chance;
}
