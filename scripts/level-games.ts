import { Analyst } from "../src/engine/analyst.js";
import { chooseMove, TOP_LEVEL } from "../src/engine/levels.js";
import { seededRandom } from "../src/engine/random.js";
import { winnerOf } from "../src/kalah/ending.js";
import { newGame, playAll } from "../src/kalah/game.js";
import type { Rules } from "../src/kalah/rules.js";
import { type Side, sideAt, sideToMove } from "../src/kalah/sides.js";
import type { Score } from "../src/rating/glicko.js";

/** The top level is left out, because its moves depend on the time that it has. */
export const LEVELS = Array.from({ length: TOP_LEVEL - 1 }, (_, index) => index + 1);

/** Enough for a standard error of about 20 points, which is far less than the levels differ by. */
const SELF_PLAY_GAMES = 400;

const analyst = new Analyst(new Map());

/** The first player's scores in games between two levels. A seed always gives the same ones. */
export function playLevels(rules: Rules, levels: Record<Side, number>, games: number, seed: number): Score[] {
  const random = seededRandom(seed);
  return Array.from({ length: games }, () => {
    let game = newGame(rules);
    for (let side = sideToMove(game); side; side = sideToMove(game))
      game = playAll(game, chooseMove(analyst, game, levels[side], 0, random));
    const winner = winnerOf(game.position) ?? "draw";
    return winner === "draw" ? 0.5 : sideAt(game, winner) === "first" ? 1 : 0;
  });
}

/** What moving first is worth between two programs of one level, in rating points. */
export function selfPlayPoints(rules: Rules, level: number): number {
  const scores = playLevels(rules, { first: level, second: level }, SELF_PLAY_GAMES, level);
  const won = scores.reduce<number>((sum, score) => sum + score, 0);
  // Half a game for each side keeps a clean sweep finite.
  return Math.round(400 * Math.log10((won + 0.5) / (SELF_PLAY_GAMES - won + 0.5)));
}
