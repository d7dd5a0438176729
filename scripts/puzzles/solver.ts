import type { PuzzleStep } from "../../src/club/puzzles/collection.js";
import { Analyst } from "../../src/engine/analyst.js";
import { Budget } from "../../src/engine/budget.js";
import type { Endgames } from "../../src/engine/endgames/endgames.js";
import { findLines, temptingMove } from "../../src/engine/lines.js";
import { playedOut, type Value, valueOfMove } from "../../src/engine/opening.js";
import { type Game, legalMoves, type Move } from "../../src/kalah/game.js";
import { formatPosition } from "../../src/kalah/notation.js";

/** Far more than any proof needs. */
const MS = 1_000_000;

/** Proves what a puzzle stores. Its time is counted in nodes, so that every machine gets the same answers. */
export class Solver {
  private readonly budget = new Budget((nodes) => nodes / 1000);
  private readonly analyst = new Analyst(new Map(), this.budget);

  constructor({ tables }: Endgames) {
    this.analyst.endgames = { tables };
  }

  /** Every legal move with its final margin, best first. */
  values(game: Game): { move: Move; value: number }[] {
    const solve = (next: Game): Value => proven(next, this.analyst.analyse(next, { ms: MS, goal: "proof" }));
    return legalMoves(game)
      .map((move) => ({ move, value: valueOfMove(playedOut(game), move, solve).value }))
      .sort((a, b) => b.value - a.value);
  }

  /** Best play after a move, to the end of the game. */
  after(game: Game, move: Move): string {
    const task = { game, played: move, better: move, ms: MS };
    const lines = findLines(this.analyst, task, () => this.budget.now());
    return proven(game, { ...lines, exact: lines.proven }).played.slice(1);
  }

  refutations(game: Game, right: Move): PuzzleStep["wrong"] {
    const tempting = temptingMove(game, right);
    const others = this.values(game).filter(({ move }) => move !== right && move !== tempting);
    const wrong = tempting ? [tempting, ...others.map(({ move }) => move)] : [];
    return Object.fromEntries(wrong.map((move) => [move, this.after(game, move)]));
  }
}

function proven<T extends { exact: boolean }>(game: Game, found: T): T {
  if (!found.exact) throw new Error(`${formatPosition(game.position)} was not solved.`);
  return found;
}
