import { type Game, legalMoves, playAll } from "./game.js";

/** The finished game, if it is over or every move left in it is the only legal one. */
export function forcedFinish(game: Game): Game | null {
  let current = game;
  while (current.position.turn) {
    const moves = legalMoves(current);
    if (moves.length > 1) return null;
    current = playAll(current, moves);
  }
  return current;
}

/** Whether the mover has a move that ends the game with a majority in their store. */
export function canTakeMajority(game: Game): boolean {
  return legalMoves(game).some((move) => playAll(game, move).ending?.reason === "majority");
}
