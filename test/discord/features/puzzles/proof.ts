import { expect } from "vitest";
import { puzzleGame } from "../../../../src/club/puzzles/collection.js";
import { Analyst } from "../../../../src/engine/analyst.js";
import { Budget } from "../../../../src/engine/budget.js";
import { playedOut, valueOfMove } from "../../../../src/engine/opening.js";
import { legalMoves, playAll } from "../../../../src/kalah/game.js";

/** Expects exactly one winning move at every step of each puzzle, and a true refutation of every other move. */
export function expectProven(puzzles) {
  // Time is counted in nodes, so that a slow machine gets the same answers.
  const analyst = new Analyst(new Map(), new Budget((nodes) => nodes / 1000));
  const solved = (game) => analyst.analyse(game, { ms: 20_000 });
  for (const puzzle of puzzles) {
    for (const [step, { move, wrong }] of puzzle.steps.entries()) {
      const game = puzzleGame(puzzle, step);
      const values = legalMoves(game).map((each) => ({
        move: each,
        ...valueOfMove(playedOut(game), each, solved),
      }));
      expect(values.filter(({ value, exact }) => value > 0 || !exact)).toMatchObject([{ move, exact: true }]);
      const refuted = Object.entries(wrong).map(([each, [line, margin]]) => [
        each,
        playAll(game, line).position.turn === "north",
        margin,
      ]);
      expect(refuted).toEqual(
        values.filter((each) => each.move !== move).map((each) => [each.move, false, each.value]),
      );
    }
  }
}
