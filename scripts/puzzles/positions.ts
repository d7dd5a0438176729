import { chooseBySkill } from "../../src/engine/levels.js";
import { pick } from "../../src/engine/random.js";
import { HOUSES, STORE, seedsInRow } from "../../src/kalah/board.js";
import { type Game, legalMoves, newGame, playAll, replay } from "../../src/kalah/game.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";

/** Positions as early as this come up in real games, where a puzzle would be advice. */
const OPENING_MOVES = 10;
const LEAST_CHOICES = 3;
const ALL_SEEDS = 48;
/** What a house of a clear board can hold. Each entry is as likely as any other. */
const FEW_SEEDS = [0, 0, 0, 0, 1, 1, 2, 3, 4];
const STORED = [15, 17, 18, 19, 20, 21, 22, 23];

export function inPlay({ position: { pits } }: Game): number {
  return seedsInRow(pits, "south") + seedsInRow(pits, "north");
}

/** The positions of one careless game that offer a choice, each rotated so that South is to move. */
export function* positionsOfGame(random: () => number): Generator<Game> {
  let game = newGame(DEFAULT_RULES);
  for (let { turn, pits } = game.position; turn; { turn, pits } = game.position) {
    if (game.history.length >= OPENING_MOVES && legalMoves(game).length >= LEAST_CHOICES) {
      const rotated = turn === "south" ? pits : [...pits.slice(7), ...pits.slice(0, 7)];
      yield replay({ rules: DEFAULT_RULES, startPosition: { pits: rotated, turn: "south" } });
    }
    game = playAll(game, chooseBySkill(game, { moves: 2, evaluates: false, noise: 2.5 }, null, random));
  }
}

/** A made-up ending with few seeds in which South can end the game this turn, or null. Games seldom come to one. */
export function clearBoard(random: () => number): Game | null {
  const pits = Array.from({ length: 14 }, () => 0);
  for (const house of [...HOUSES.south, ...HOUSES.north]) pits[house] = pick(FEW_SEEDS, random);
  pits[STORE.south] = pick(STORED, random);
  const left = ALL_SEEDS - pits.reduce((sum, seeds) => sum + seeds);
  if (left < 0) return null;
  const startPosition = { pits: pits.with(STORE.north, left), turn: "south" } as const;
  const game = replay({ rules: DEFAULT_RULES, startPosition });
  const canEnd = (from: Game): boolean =>
    legalMoves(from).some((move) => {
      const next = playAll(from, move);
      return next.position.turn === "south" ? canEnd(next) : next.position.turn === null;
    });
  return legalMoves(game).length >= LEAST_CHOICES && canEnd(game) ? game : null;
}
