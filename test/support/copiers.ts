import { drawDeal } from "../../src/club/games/deals.js";
import { Analyst } from "../../src/engine/analyst.js";
import { readBook } from "../../src/engine/book.js";
import { Budget } from "../../src/engine/budget.js";
import { chooseMove } from "../../src/engine/levels.js";
import { seededRandom } from "../../src/engine/random.js";
import { type Game, playAll, replay } from "../../src/kalah/game.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";
import { SIDES, type Side, sideToMove } from "../../src/kalah/sides.js";

const THINK_MS = 20;

/** Games from shuffled deals against level 4, by somebody who copies a level and takes each side in turn. */
export function gamesAtLevel(level: number, count: number): { game: Game; side: Side }[] {
  const analyst = new Analyst(readBook(), new Budget((nodes) => nodes / 1000), 1);
  const random = seededRandom(level);
  return Array.from({ length: count }, (_, index) => {
    const side = SIDES[index % 2] as Side;
    let game = replay({ rules: DEFAULT_RULES, startPosition: drawDeal(DEFAULT_RULES, random) });
    while (game.position.turn)
      game = playAll(
        game,
        chooseMove(analyst, game, sideToMove(game) === side ? level : 4, THINK_MS, random),
      );
    return { game, side };
  });
}
