// A board has buttons for only the player's own houses, and its other parts change with the style and the language.
// So the computer's moves are inferred: every game that fits those buttons is kept as a guess.

import type { Locator } from "playwright-core";
import { HOUSES, letterOf, STORE, seedsIn } from "../../src/kalah/board.js";
import { type Game, legalMoves, type Move, newGame, playAll } from "../../src/kalah/game.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";
import type { DemoPage } from "../../test/support/browser.js";
import { messageWith, playableHouses, sow } from "./tour.js";

const DEPTH = 4;
const GUESSES_SEARCHED = 8;

/** South's lead after `depth` more moves of best play. */
function leadIn(game: Game, depth: number): number {
  const { pits, turn } = game.position;
  if (depth === 0 || !turn) return seedsIn(pits, STORE.south) - seedsIn(pits, STORE.north);
  const leads = legalMoves(game).map((move) => leadIn(playAll(game, move), depth - 1));
  return turn === "south" ? Math.max(...leads) : Math.min(...leads);
}

function bestMove(guesses: readonly Game[]): Move {
  const searched = guesses.slice(0, GUESSES_SEARCHED);
  const worth = (move: Move): number =>
    searched.reduce((sum, game) => sum + leadIn(playAll(game, move), DEPTH), 0);
  const [best] = searched
    .slice(0, 1)
    .flatMap(legalMoves)
    .map((move) => ({ move, worth: worth(move) }))
    .sort((a, b) => b.worth - a.worth);
  if (!best) throw new Error("No game fits the board's buttons.");
  return best.move;
}

/** Every way in which North's turn can go. */
function replies(game: Game): Game[] {
  if (game.position.turn !== "north") return [game];
  return legalMoves(game).flatMap((move) => replies(playAll(game, move)));
}

function fits({ position, history }: Game, labels: readonly string[], step: number): boolean {
  const shown = HOUSES.south.filter((house) => seedsIn(position.pits, house) > 0);
  const wanted = shown.map((house) => `${letterOf(house)} · ${seedsIn(position.pits, house)}`);
  return position.turn === "south" && history.length === step && wanted.join() === labels.toSorted().join();
}

/**
 * Plays the newest board, a new game in which the person moves first, well enough to beat level 1 nearly always.
 * `onTurn` runs before each of their moves. Returns the finished board, or null if the game was probably not won.
 */
export async function beatComputer(
  demo: DemoPage,
  onTurn: (board: Locator, step: number) => Promise<void>,
): Promise<Locator | null> {
  const board = await demo.pin(messageWith(demo, "sow"));
  const houses = playableHouses(board);
  const finished = board.locator(demo.controls("review"));
  let guesses = [newGame(DEFAULT_RULES)];
  for (;;) {
    await houses.or(finished).first().waitFor();
    if ((await houses.count()) === 0) break;
    const labels = await houses.allInnerTexts();
    const step = Number((await houses.first().getAttribute("data-id"))?.split(":")[2]);
    guesses = guesses.filter((game) => fits(game, labels, step));
    await onTurn(board, step);
    const move = bestMove(guesses);
    await sow(board, move);
    guesses = guesses.flatMap((game) => replies(playAll(game, move)));
  }
  return guesses.every((game) => game.position.turn || leadIn(game, 0) > 0) ? board : null;
}
