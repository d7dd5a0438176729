// The players whose games the suite `evidence` judges: honest ones, and ones who copy an engine.

import { drawDeal } from "../../src/club/games/deals.js";
import { Analyst } from "../../src/engine/analyst.js";
import { readBook } from "../../src/engine/book.js";
import { Budget } from "../../src/engine/budget.js";
import type { Endgames } from "../../src/engine/endgames/endgames.js";
import { chooseBySkill, chooseMove, TOP_LEVEL } from "../../src/engine/levels.js";
import { playedOut } from "../../src/engine/opening.js";
import { pick, seededRandom } from "../../src/engine/random.js";
import { type Game, type Move, newGame, playAll, replay } from "../../src/kalah/game.js";
import { allRuleSets, DEFAULT_RULES } from "../../src/kalah/rules.js";
import { SIDES, type Side, sideToMove } from "../../src/kalah/sides.js";

/** The engine's time is counted in nodes, at about a desktop's speed, so that a busy machine plays as well as an idle one. */
const NODES_PER_MS = 4000;
const BOT_THINK_MS = 1000;
const QUICK_THINK_MS = 50;
const OPPONENTS = [2, 3, 4, 5];
const RATED_RULES = allRuleSets().filter(({ capture }) => capture !== "avalanche");

type Player = (analyst: Analyst, game: Game, random: () => number) => Move;

function level(number: number, ms = 0): Player {
  return (analyst, game, random) => chooseMove(analyst, game, number, ms, random);
}

/** Copies level 6 for this share of the moves, and plays the rest as level 3. */
function copying(share: number): Player {
  return (analyst, game, random) =>
    level(random() < share ? TOP_LEVEL : 3, QUICK_THINK_MS)(analyst, game, random);
}

export const SUSPECTS = {
  "level 1": level(1),
  "level 2": level(2),
  "level 3": level(3),
  "level 4": level(4),
  "level 5": level(5),
  // Hard moves are those that the levels' own searches miss. This honest player looks further than any of those.
  "counts 8 moves ahead": (_analyst, game, random) =>
    chooseBySkill(playedOut(game), { moves: 8, evaluates: false, noise: 2 }, null, random),
  "level 6": level(TOP_LEVEL, BOT_THINK_MS),
  "level 6 in a hurry": level(TOP_LEVEL, QUICK_THINK_MS),
  "largest margin": (analyst, game) => analyst.analyse(game, { ms: QUICK_THINK_MS }).best,
  "half of the moves": copying(1 / 2),
  "a quarter of the moves": copying(1 / 4),
} satisfies Record<string, Player>;
export type Suspect = keyof typeof SUSPECTS;

export function steadyAnalyst(endgames: Endgames): Analyst {
  const analyst = new Analyst(readBook(), new Budget((nodes) => nodes / NODES_PER_MS), 32);
  analyst.endgames = endgames;
  return analyst;
}

/** Two games in five are classic, two start from a shuffled deal, and one has any rules that can be rated. */
function drawStart(random: () => number): Game {
  const lot = random();
  if (lot < 0.4) return newGame(DEFAULT_RULES);
  if (lot < 0.8) return replay({ rules: DEFAULT_RULES, startPosition: drawDeal(DEFAULT_RULES, random) });
  return newGame(pick(RATED_RULES, random));
}

/** One game of a suspect against one of levels 2 to 5. */
export function playSuspect(analyst: Analyst, suspect: Suspect, seed: number): { game: Game; side: Side } {
  const random = seededRandom(seed);
  const [side, opponent] = [pick(SIDES, random), level(pick(OPPONENTS, random))];
  let game = drawStart(random);
  while (game.position.turn) {
    const player: Player = sideToMove(game) === side ? SUSPECTS[suspect] : opponent;
    game = playAll(game, player(analyst, game, random));
  }
  return { game, side };
}
