import { winningMove } from "../kalah/finish.js";
import { type Game, legalMoves, type Move, playAll } from "../kalah/game.js";
import type { AnalysisOptions, Analyst } from "./analyst.js";
import { type Analysis, playedOut, type Value, valueOfMove } from "./opening.js";
import { NOTABLE_COST } from "./verdicts.js";

export interface MoveValue extends Value {
  readonly move: Move;
}

export interface StudyTask {
  readonly game: Game;
  readonly ms: number;
  /** With "proof", the time goes into proving, and carries on from where the last such task stopped. */
  readonly goal?: "value" | "proof";
  /** What an earlier task found for the same position. Its proofs are not repeated. */
  readonly known?: Findings;
}

export interface Findings {
  /** Every legal move, with its value for the player who makes it. */
  readonly moves: readonly MoveValue[];
  /** The position's value, which can be proven while that of a worse move is not. */
  readonly best: MoveValue;
  /**
   * The expected continuation. It begins with a move that wins at once, if there is one, and otherwise with the best.
   * If `best` is proven, so is every move of the line.
   */
  readonly line: readonly Move[];
}

export const LINE_LENGTH = 10;
/**
 * Shares of a task's time. The glance is a quick first pass, which finds values that are in the book or already proven.
 */
const GLANCE_SHARE = 0.05;
const POSITION_SHARE = 0.3;
const LINE_SHARE = 0.15;

const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

/** Whether one value is below another by proof, or by more than estimates differ by chance. */
export function isWorse(one: Value, other: Value): boolean {
  return other.value - one.value >= (one.exact && other.exact ? 1 : NOTABLE_COST);
}

/** Values one move. A proof's own estimate is brief, so an `earlier` estimate is kept, within the proven bounds. */
function weigh(
  analyst: Analyst,
  game: Game,
  move: Move,
  options: AnalysisOptions,
  earlier?: Value,
): MoveValue {
  let found: Analysis | undefined;
  const { value, exact } = valueOfMove(playedOut(game), move, (next) => {
    found = analyst.analyse(next, options);
    return found;
  });
  if (exact || !earlier || options.goal !== "proof") return { move, value, exact };
  const bounds = [found?.lower ?? -Infinity, found?.upper ?? Infinity].map(
    (bound) => valueOfMove(playedOut(game), move, () => ({ value: bound, exact })).value,
  );
  return { move, value: clamp(earlier.value, Math.min(...bounds), Math.max(...bounds)), exact };
}

/** The value of every legal move, for the player who makes it. */
function valuesOfMoves(analyst: Analyst, { game, ms, goal, known }: StudyTask): MoveValue[] {
  const moves = legalMoves(game);
  const glanced =
    known?.moves ??
    moves.map((move) => weigh(analyst, game, move, { ms: (ms * GLANCE_SHARE) / moves.length }));
  const each = (ms * (1 - GLANCE_SHARE)) / glanced.filter(({ exact }) => !exact).length;
  return glanced.map((earlier) =>
    earlier.exact ? earlier : weigh(analyst, game, earlier.move, { ms: each, goal }, earlier),
  );
}

/** The best line of play, up to the game's end under its own rules. A proven line stops where the proofs do. */
function lineFrom(analyst: Analyst, game: Game, first: MoveValue, ms: number): Move[] {
  const line = [winningMove(game) ?? first.move];
  for (let next = playAll(game, line); next.position.turn && line.length < LINE_LENGTH; ) {
    const wins = winningMove(next);
    if (wins) return [...line, wins];
    const { best, exact } = analyst.analyse(next, {
      ms: ms / LINE_LENGTH,
      goal: first.exact ? "proof" : "value",
    });
    if (first.exact && !exact) break;
    line.push(best);
    next = playAll(next, best);
  }
  return line;
}

/** Finds every move's value, the best move and the best line. The game must not be over. */
export function studyPosition(analyst: Analyst, task: StudyTask): Findings {
  const { game, ms, goal, known } = task;
  const positionMs = known?.best.exact ? 0 : ms * POSITION_SHARE;
  const whole = known?.best.exact
    ? { ...known.best, best: known.best.move }
    : analyst.analyse(game, { ms: positionMs, goal });
  const values = valuesOfMoves(analyst, { ...task, ms: ms * (1 - LINE_SHARE) - positionMs });
  // If the position is proven, its best move has that value, and no other move can be worth more.
  const moves = values.map((each) => {
    if (!whole.exact || each.exact) return each;
    const isBest = each.move === whole.best;
    return { ...each, value: isBest ? whole.value : Math.min(each.value, whole.value), exact: isBest };
  });
  const top = moves.toSorted(
    (a, b) => b.value - a.value || Number(b.exact) - Number(a.exact),
  )[0] as MoveValue;
  const best = { ...top, exact: whole.exact || moves.every(({ exact }) => exact) };
  return { moves, best, line: lineFrom(analyst, game, best, ms * LINE_SHARE) };
}
