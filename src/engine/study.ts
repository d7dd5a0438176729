import { type Game, legalMoves, type Move } from "../kalah/game.js";
import type { Analyst } from "./analyst.js";
import { playedOut, type Value, valueOfMove } from "./opening.js";

export interface StudyTask {
  readonly game: Game;
  readonly ms: number;
}

export interface MoveValue extends Value {
  readonly move: Move;
}

/** The value of every legal move, for the player who makes it. */
export function studyPosition(analyst: Analyst, { game, ms }: StudyTask): MoveValue[] {
  const moves = legalMoves(game);
  return moves.map((move) => ({
    move,
    ...valueOfMove(playedOut(game), move, (next) => analyst.analyse(next, { ms: ms / moves.length })),
  }));
}
