import { winnerOf } from "../kalah/ending.js";
import type { Game } from "../kalah/game.js";
import { Comparison } from "../kalah/reasons/comparison.js";
import { reasonFor } from "../kalah/reasons/reasons.js";
import { type Side, sideAt } from "../kalah/sides.js";
import { statesOf } from "../kalah/states.js";
import { isInBook } from "./book.js";
import { type MoveReview, VAST_COST } from "./verdicts.js";

// The moves of a reviewed game that are worth telling. A null move is one that the viewer may not be shown.

export type Moves = readonly (MoveReview | null)[];

/** The first side's result, as the sign of a margin. */
export const RESULTS = { first: 1, draw: 0, second: -1 };

const TURNING_POINTS = 3;
/** An estimated mistake displaces a proven turning point only if it is much larger, or vast. */
const ESTIMATE_WEIGHT = 0.5;
/** A move that kept the result is a find only if the tempting one would have cost this much. */
const LEAST_FIND = 6;
/** A move whose point lies further off than this, or in the opening book, was more likely luck than a find. */
const FORESEEN_TURNS = 5;

/** Whether a mistake turned a win into a draw or a loss, or a draw into a loss. */
export function changesResult({ mistake, before, after }: MoveReview): boolean {
  return mistake && Math.sign(before) !== Math.sign(after);
}

/**
 * The loser's last move that gave up a game not yet lost, or in a draw the last that gave up a win. A game that ended
 * off the board counts as lost by whoever was losing. Null if there is no such move, as when the loser never had a chance.
 */
export function decidingMove(game: Game, moves: Moves): number | null {
  const winner = winnerOf(game.position);
  const outcome = winner === "south" || winner === "north" ? sideAt(game, winner) : winner;
  const result = outcome ? RESULTS[outcome] : Math.sign(moves.at(-1)?.after ?? Number.NaN);
  // After the deciding move the result never changed again. A hidden move may have changed it.
  const index = moves.findLastIndex((move) => !move || Math.sign(move.before) !== result);
  const move = moves[index];
  return move && changesResult(move) ? index : null;
}

/** The indexes of the costliest mistakes that changed who was winning, in the order played. */
export function turningPoints(moves: Moves): number[] {
  const weight = ({ cost, proven }: MoveReview): number =>
    cost * (proven || cost >= VAST_COST ? 1 : ESTIMATE_WEIGHT);
  return moves
    .flatMap((move, index) => (move && changesResult(move) ? { index, weight: weight(move) } : []))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, TURNING_POINTS)
    .map(({ index }) => index)
    .sort((a, b) => a - b);
}

/**
 * A side's best move that has a reason, or null. The best is one where the tempting move would have had a worse result,
 * and of those one that did not simply store the most.
 */
export function bestFind(game: Game, moves: Moves, side: Side): number | null {
  const states = statesOf(game);
  const finds = moves.flatMap((move, index) => {
    if (move?.side !== side || move.cost > 0 || !move.lines?.proven) return [];
    const state = states[index] as Game;
    const reason = reasonFor(state, move.lines);
    if (!reason || reason.turn > FORESEEN_TURNS || isInBook(state)) return [];
    const comparison = new Comparison(state, move.lines);
    const [worse, best] = [
      comparison.leadAfter("played", Infinity),
      comparison.leadAfter("better", Infinity),
    ];
    const decides = Math.sign(worse) < Math.sign(best);
    if (!decides && best - worse < LEAST_FIND) return [];
    return { index, rank: 200 * Number(decides) + 100 * Number(comparison.gapAfter(0) <= 0) + best - worse };
  });
  return finds.toSorted((a, b) => b.rank - a.rank)[0]?.index ?? null;
}
