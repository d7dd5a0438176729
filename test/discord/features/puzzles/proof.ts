import { expect } from "vitest";
import { movesOf, puzzleGame } from "../../../../src/club/puzzles/collection.js";
import { Analyst } from "../../../../src/engine/analyst.js";
import { Budget } from "../../../../src/engine/budget.js";
import { winnerOf } from "../../../../src/kalah/ending.js";
import { legalMoves, playAll } from "../../../../src/kalah/game.js";

const RESULTS = { south: 1, draw: 0, north: -1 };

/** Expects exactly one move at every step to reach the puzzle's goal, and every stored line to be best play to the end. */
export function expectProven(puzzles, tables = []) {
  // Time is counted in nodes, so that a slow machine gets the same answers.
  const analyst = new Analyst(new Map(), new Budget((nodes) => nodes / 1000));
  analyst.endgames = { tables };
  const southMargin = (game) => {
    const { value, exact } = analyst.analyse(game, { ms: 1e6, goal: "proof" });
    return exact ? (game.position.turn === "south" ? value : 0 - value) : Number.NaN;
  };
  /** South's result at the end of a line, in which no move may change the margin. */
  const resultOf = (start, line, id) => {
    const margins = new Set();
    let game = start;
    for (const move of line) {
      margins.add(southMargin(game));
      game = playAll(game, move);
    }
    const result = game.position.turn ? null : RESULTS[winnerOf(game.position)];
    expect([...margins].map(Math.sign), `${id} ${line}`).toEqual(line ? [result] : []);
    return result;
  };
  for (const puzzle of puzzles) {
    const { id, steps, rest, goal } = puzzle;
    const wanted = goal === "draw" ? 0 : 1;
    expect(resultOf(puzzleGame(puzzle, 0), movesOf(steps) + rest, id), id).toBe(wanted);
    for (const [step, { move, wrong }] of steps.entries()) {
      const game = puzzleGame(puzzle, step);
      expect([move, ...Object.keys(wrong)].sort(), id).toEqual(legalMoves(game));
      for (const [other, line] of Object.entries(wrong))
        expect(resultOf(playAll(game, other), line, id), `${id} ${other}`).toBeLessThan(wanted);
    }
  }
}
