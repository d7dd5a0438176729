import { describe, expect, it } from "vitest";
import { allPuzzles, nextChoice, puzzleGame } from "../../../../src/club/puzzles/collection.js";
import { solutionView } from "../../../../src/discord/features/puzzles/solution-view.js";
import { puzzleView } from "../../../../src/discord/features/puzzles/views.js";
import { TRANSLATORS } from "../../../../src/i18n/translate.js";
import { winnerOf } from "../../../../src/kalah/ending.js";
import { legalMoves, playAll } from "../../../../src/kalah/game.js";
import { read } from "../../../support/figures.js";

// puzzles.test.ts proves the stored values. Here the screens are held to them, and to the board.

const render = { t: TRANSLATORS.en, tiles: null, textMode: false, style: "grid" };
const standing = { score: 1000, streak: 0, bestStreak: 0 };
const shown = (puzzle, attempt) =>
  read(puzzleView(render, { puzzle, standing, ratingChange: 1, ...attempt }));
const scoreOf = ({ position: { pits } }) => `${Math.max(pits[6], pits[13])}–${Math.min(pits[6], pits[13])}`;

function* choicesOf(puzzle) {
  for (let step = nextChoice(puzzle, 0); step < puzzle.steps.length; step = nextChoice(puzzle, step + 1))
    yield step;
}

/** What may be said of a game after a wrong move, worked out without the view's helpers. */
function verdictOn(game, margin) {
  let end = game;
  while (legalMoves(end).length === 1) end = playAll(end, legalMoves(end));
  if (end.position.turn) return margin === 0 ? "it is a draw." : "Now Red can force a win.";
  expect(winnerOf(end.position)).toBe(margin === 0 ? "draw" : "north");
  if (end === game) return `${margin === 0 ? "A draw," : "Red wins"} ${scoreOf(end)}.`;
  return `The rest is forced: ${margin === 0 ? "a draw," : "Red wins"} ${scoreOf(end)}.`;
}

describe("every puzzle", () => {
  it("asks for a move wherever there is a choice, and nowhere else", () => {
    for (const puzzle of allPuzzles()) {
      const choices = [...puzzle.steps.keys()].filter(
        (step) => legalMoves(puzzleGame(puzzle, step)).length > 1,
      );
      expect([...choicesOf(puzzle)]).toEqual(choices);
      for (const step of [...choices, puzzle.steps.length]) {
        const content = shown(puzzle, {
          step,
          state: choices.includes(step) ? "open" : "solved",
          justEnded: true,
        });
        expect(content.includes("played for you")).toBe(step > 0 && !choices.includes(step - 1));
      }
    }
  });

  it("refutes each wrong move with the board's score, or with who can win", () => {
    for (const puzzle of allPuzzles())
      for (const step of choicesOf(puzzle))
        for (const [mistake, [line, margin]] of Object.entries(puzzle.steps[step].wrong)) {
          const verdict = shown(puzzle, { step, state: "failed", mistake }).split("\n").at(-3);
          const expected = verdictOn(playAll(puzzleGame(puzzle, step), line), margin);
          expect(verdict.slice(-expected.length)).toBe(expected);
        }
  });

  it("has a solution that can be followed move by move to South's win", () => {
    for (const puzzle of allPuzzles()) {
      const attempt = { puzzle, standing, state: "solved", step: puzzle.steps.length, ratingChange: 1 };
      let game = puzzleGame(puzzle, 0);
      for (;;) {
        const sentence = read(solutionView(render, attempt, game.history.length))
          .split("\n")
          .at(-3);
        const [, move] = /\*\*(\w)\*\*/.exec(sentence) ?? [];
        if (!move) {
          expect(sentence).toContain(game.ending ? `Blue wins ${scoreOf(game)}.` : "you can force a win");
          break;
        }
        expect(sentence.startsWith("Red")).toBe(game.position.turn === "north");
        game = playAll(game, move);
      }
      expect(game.position).toEqual(puzzleGame(puzzle, puzzle.steps.length).position);
    }
  });
});

it("begins a puzzle whose first move is forced at its first choice", () => {
  const whole = allPuzzles().find((puzzle) => nextChoice(puzzle, 1) === 2 && puzzle.steps.length > 2);
  const puzzle = { ...whole, steps: [{ ...whole.steps[0], wrong: {} }, ...whole.steps.slice(1)] };
  expect(nextChoice(puzzle, 0)).toBe(2);
  expect(shown(puzzle, { step: 2, state: "open" })).toMatch(/played for you.*Find the one move/s);
});
