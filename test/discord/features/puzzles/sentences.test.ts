import { describe, expect, it } from "vitest";
import { allPuzzles, nextChoice, puzzleGame } from "../../../../src/club/puzzles/collection.js";
import { linesAfter } from "../../../../src/club/puzzles/lines.js";
import { puzzleView } from "../../../../src/discord/features/puzzles/views.js";
import { seatName } from "../../../../src/discord/ui/names.js";
import { whyBad } from "../../../../src/discord/ui/reasons.js";
import { TRANSLATORS } from "../../../../src/i18n/translate.js";
import { winnerOf } from "../../../../src/kalah/ending.js";
import { legalMoves, playAll } from "../../../../src/kalah/game.js";
import { read } from "../../../support/figures.js";

// collection.test.ts proves the stored values. Here the screens are held to them, and to the board.

const render = { t: TRANSLATORS.en, tiles: null, textMode: false, style: "grid" };
const standing = { score: 1000, streak: 0, bestStreak: 0 };
const shown = (puzzle, attempt) =>
  read(puzzleView(render, { puzzle, standing, rating: 1000, ratingChange: 1, ...attempt }));
const scoreOf = ({ position: { pits } }) => `${Math.max(pits[6], pits[13])}–${Math.min(pits[6], pits[13])}`;

function* choicesOf(puzzle) {
  for (let step = nextChoice(puzzle, 0); step < puzzle.steps.length; step = nextChoice(puzzle, step + 1))
    yield step;
}

/** Every screen replays its lines, so the tests of their words take a sample. */
const sample = allPuzzles().filter((_, index) => index % 20 === 0);

describe("a puzzle", () => {
  it("asks for a move wherever there is a choice, and nowhere else", () => {
    for (const puzzle of sample) {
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

  it("says whether each wrong move loses or draws, and why", () => {
    for (const puzzle of sample)
      for (const step of choicesOf(puzzle))
        for (const [mistake, line] of Object.entries(puzzle.steps[step].wrong)) {
          const game = puzzleGame(puzzle, step);
          const verdict =
            winnerOf(playAll(game, mistake + line).position) === "draw" ? "only draws" : "loses";
          const why = whyBad(render, game, linesAfter(puzzle, step, mistake), (seat) =>
            seatName(render, seat),
          );
          const { content } = puzzleView(render, {
            puzzle,
            standing,
            rating: 1,
            step,
            state: "failed",
            mistake,
          });
          expect(content).toContain(`**${mistake}** ${verdict}.`);
          expect(content).toContain(`was **${puzzle.steps[step].move}**.\n${why ?? "-#"}`);
        }
  });

  it("asks for 25 seeds only if its solution stores them, and otherwise says how the game ends", () => {
    for (const puzzle of sample) {
      const game = puzzleGame(puzzle, puzzle.steps.length);
      const task = shown(puzzle, { step: 0, state: "open" });
      expect(task.includes("need 25 seeds")).toBe(game.position.pits[6] >= 25);
      const solved = shown(puzzle, { step: puzzle.steps.length, state: "solved", justEnded: true });
      const score = scoreOf(playAll(game, puzzle.rest));
      expect(solved).toMatch(puzzle.goal ? /draw/ : `${game.ending ? "Blue wins" : "you win"} ${score}.`);
    }
  });

  it("says why a plain capture works", () => {
    const puzzle = allPuzzles().find(({ set, steps }) => set === "starter" && steps.length === 1);
    const [{ capture }] = puzzleGame(puzzle, 1).history;
    expect(shown(puzzle, { step: 1, state: "solved" })).toContain(
      `**${puzzle.steps[0].move}** captures ${capture.seeds + 1}`,
    );
  });
});

it("begins a puzzle whose first move is forced at its first choice", () => {
  const whole = allPuzzles().find((puzzle) => nextChoice(puzzle, 1) === 2 && puzzle.steps.length > 2);
  const puzzle = { ...whole, steps: [{ ...whole.steps[0], wrong: {} }, ...whole.steps.slice(1)] };
  expect(nextChoice(puzzle, 0)).toBe(2);
  expect(shown(puzzle, { step: 2, state: "open" })).toMatch(/played for you.*one move/s);
});
