import { winnerOf } from "../kalah/ending.js";
import { type Game, legalMoves, type Move, playAll, replay } from "../kalah/game.js";
import { formatMove } from "../kalah/notation.js";
import { type Side, seatOf, sideToMove } from "../kalah/sides.js";
import type { Analyst } from "./analyst.js";
import { leadOf } from "./houses.js";
import { playedOut, type Value } from "./opening.js";

/** Stored as JSON, one for each move of the game. */
export interface MoveReview {
  readonly side: Side;
  readonly best: Move;
  readonly forced: boolean;
  /** The first player's expected margin before and after the move. */
  readonly before: number;
  readonly after: number;
  /** Seeds of margin that the move gave up. */
  readonly cost: number;
  readonly proven: boolean;
  readonly afterProven: boolean;
}

/** The cost that brings a move's accuracy down to 37%. */
const ACCURACY_SCALE = 4;
const NOTABLE_COST = 1.5;
const TURNING_POINTS = 3;

export interface ReviewTask {
  readonly game: Game;
  readonly ms: number;
}

export function reviewGame(analyst: Analyst, { game, ms }: ReviewTask): MoveReview[] {
  const end = performance.now() + ms;
  const moves = game.history.map(formatMove);
  const states = [replay(playedOut(game))];
  for (const move of moves) states.push(playAll(states.at(-1) as Game, move));

  // Work backwards: endgames are proven quickly, so earlier positions get their spare time and reuse their proofs.
  const analyses: (Value & { best: Move })[] = [];
  for (const [index, state] of [...states.entries()].reverse()) {
    const side = sideToMove(state);
    const { best, value, exact } = side
      ? analyst.analyse(state, { ms: Math.max(1, ((end - performance.now()) / (index + 2)) * 1.5) })
      : { best: "", value: leadOf(state.position, seatOf(state, "first")), exact: true };
    analyses[index] = { best, exact, value: roundToTenths(side === "second" ? -value : value) };
  }

  return moves.map((move, index) => {
    const [before, after] = analyses.slice(index) as [Value & { best: Move }, Value];
    const state = states[index] as Game;
    const side = sideToMove(state) as Side;
    const endedInWin = index === moves.length - 1 && winnerOf(game.position) === state.position.turn;
    const lost = side === "first" ? before.value - after.value : after.value - before.value;
    const cost = move === before.best || endedInWin ? 0 : Math.max(0, roundToTenths(lost));
    const forced = legalMoves(state).length === 1;
    return {
      side,
      best: before.best,
      forced,
      before: before.value,
      after: after.value,
      cost,
      proven: before.exact && after.exact,
      afterProven: after.exact,
    };
  });
}

export const reviewMoves = reviewGame;

function roundToTenths(seeds: number): number {
  return Math.round(seeds * 10) / 10 + 0;
}

/** From 0 to 100, over the moves in which there was a choice. Null if there was none. */
export function accuracyOf(review: readonly MoveReview[], side: Side): number | null {
  const chosen = review.filter((move) => move.side === side && !move.forced);
  const total = chosen.reduce((sum, { cost }) => sum + Math.exp(-cost / ACCURACY_SCALE), 0);
  return chosen.length > 0 ? Math.round((100 * total) / chosen.length) : null;
}

/** The indexes of the costliest moves, in the order played. Moves that changed who was winning are picked first. */
export function turningPoints(review: readonly MoveReview[]): number[] {
  const weight = ({ before, after, cost }: MoveReview): number =>
    cost + (Math.sign(before) === Math.sign(after) ? 0 : 100);
  return [...review.entries()]
    .filter(([, move]) => move.cost >= NOTABLE_COST)
    .sort(([, a], [, b]) => weight(b) - weight(a))
    .slice(0, TURNING_POINTS)
    .map(([index]) => index)
    .sort((a, b) => a - b);
}
