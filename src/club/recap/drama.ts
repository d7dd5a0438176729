// How much fun a game is to watch, judged from its moves alone.

import { STORE, seedsIn } from "../../kalah/board.js";
import { type Game, playAll, replay } from "../../kalah/game.js";
import type { Setup } from "../../kalah/setup.js";
import { seatOf, sideToMove } from "../../kalah/sides.js";

export interface Drama {
  /** How often a turn put the other player ahead in the stores. */
  readonly leadChanges: number;
  /** The most moves in one turn. */
  readonly chain: number;
  /** The most seeds taken from one house. */
  readonly capture: number;
  /** Higher for a better game. */
  readonly score: number;
}

/** In the first turns the lead changes with every seed, so it counts only once the stores hold this many. */
const SETTLED = 10;
/** A game earns a point for each seed by which it ends closer than this. */
const CLOSE = 16;

export function dramaOf(setup: Setup, moves: string): Drama {
  let game = replay(setup);
  let [leadChanges, chain, capture, leader, run] = [0, 0, 0, 0, 0];
  for (const move of moves) {
    const mover = sideToMove(game);
    game = playAll(game, move);
    const report = game.history.at(-1);
    if (report?.kind === "sow") capture = Math.max(capture, report.capture?.seeds ?? 0);
    run += 1;
    chain = Math.max(chain, run);
    if (sideToMove(game) === mover) continue;
    run = 0;
    const [first, second] = storesOf(game);
    const ahead = first + second < SETTLED ? 0 : Math.sign(first - second);
    if (ahead * leader < 0) leadChanges += 1;
    leader = ahead || leader;
  }
  const [first, second] = storesOf(game);
  const closeness = Math.max(0, CLOSE - Math.abs(first - second));
  return { leadChanges, chain, capture, score: closeness + 2 * leadChanges + 2 * chain + capture };
}

function storesOf(game: Game): [number, number] {
  const { pits } = game.position;
  return [seedsIn(pits, STORE[seatOf(game, "first")]), seedsIn(pits, STORE[seatOf(game, "second")])];
}
