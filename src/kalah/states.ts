import { type Game, playAll, replay } from "./game.js";
import { formatMoves } from "./notation.js";

/** The game at its start, and after each of its moves. */
export function statesOf(game: Game): Game[] {
  const states = [replay(game)];
  for (const move of formatMoves(game)) states.push(playAll(states.at(-1) as Game, move));
  return states;
}
