import { otherSeat, STORE, seedsIn } from "./board.js";
import { type Game, legalMoves, type Move, playAll } from "./game.js";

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

/** The move that wins at once, by the most if several do. Null in a game that is played out for its margin. */
export function winningMove(game: Game): Move | null {
  const seat = game.position.turn;
  if (!seat || game.rules.finish !== "majority") return null;
  const leadAfter = (move: Move): number => {
    const { pits, turn } = playAll(game, move).position;
    return turn ? 0 : seedsIn(pits, STORE[seat]) - seedsIn(pits, STORE[otherSeat(seat)]);
  };
  const wins = legalMoves(game).filter((move) => leadAfter(move) > 0);
  return wins.toSorted((a, b) => leadAfter(b) - leadAfter(a))[0] ?? null;
}
