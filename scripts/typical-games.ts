// Games between programs, which stand in for a busy bot's rated games and its practice.
import { drawDeal } from "../src/club/games/deals.js";
import { Analyst } from "../src/engine/analyst.js";
import { readBook } from "../src/engine/book.js";
import { Budget } from "../src/engine/budget.js";
import { chooseMove, TOP_LEVEL } from "../src/engine/levels.js";
import { pick } from "../src/engine/random.js";
import { type Game, type Move, playAll, replay } from "../src/kalah/game.js";
import { DEFAULT_RULES } from "../src/kalah/rules.js";

export type Program = (game: Game, random: () => number) => Move;

/** Time is counted in nodes, so that every machine plays the same games. */
const analyst = new Analyst(readBook(), new Budget((nodes) => nodes / 1000));

export function atLevel(level: number, thousandNodes: number = 1): Program {
  return (game, random) => chooseMove(analyst, game, level, thousandNodes, random);
}

export const PEOPLE: readonly Program[] = [1, 2, 3, 4, 5].map((level) => atLevel(level));
export const COMPUTER: readonly Program[] = [...PEOPLE, atLevel(TOP_LEVEL)];

/** The share of games that are dealt, among rated games and in practice. */
export const DEALT = { rated: 0.5, practice: 0.25 };
const OTHER_SEEDS = 0.1;
/** The share of classic games whose first player knows to open with C and F. */
const KNOWS_OPENING = 0.3;

export function typicalStart(dealtShare: number, random: () => number): Game {
  const lot = random();
  if (lot < dealtShare)
    return replay({ rules: DEFAULT_RULES, startPosition: drawDeal(DEFAULT_RULES, random) });
  if (lot < dealtShare + OTHER_SEEDS)
    return replay({
      rules: { ...DEFAULT_RULES, seeds: pick([3, 5, 6] as const, random) },
      startPosition: null,
    });
  return replay({ rules: DEFAULT_RULES, startPosition: null }, random() < KNOWS_OPENING ? "CF" : "");
}

export function playedToEnd(start: Game, south: Program, north: Program, random: () => number): Game {
  let game = start;
  while (game.position.turn)
    game = playAll(game, (game.position.turn === "south" ? south : north)(game, random));
  return game;
}
