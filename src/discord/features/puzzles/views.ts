import type { Attempt } from "../../../club/puzzles/attempts.js";
import { isForced, type Puzzle, type PuzzleStep, puzzleGame } from "../../../club/puzzles/collection.js";
import { seedsInAll } from "../../../kalah/board.js";
import { type Game, type Move, playAll } from "../../../kalah/game.js";
import { formatId } from "../../interactions/custom-id.js";
import { boardText } from "../../ui/board.js";
import { houseButtons } from "../../ui/house-buttons.js";
import { button, type Message } from "../../ui/message.js";
import { SEAT_MARKS, seatName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines } from "../../ui/text.js";
import { footer, otherPuzzles, outcomeText, turnLines, winText } from "./parts.js";
import { solutionStart, solutionView } from "./solution-view.js";

function taskText(render: RenderOptions, { position }: Game): string {
  const target = Math.floor(seedsInAll(position.pits) / 2) + 1;
  return `${SEAT_MARKS.south} ${render.t("puzzle.task", { seat: seatName(render, "south"), target })}`;
}

/** The step of the solver's latest move, or -1. */
function latestChoice({ puzzle, step }: Attempt): number {
  return puzzle.steps.slice(0, step).findLastIndex((each) => !isForced(each));
}

/** The solver's latest move, and all that was played after it. */
function latestLines(render: RenderOptions, attempt: Attempt, { history }: Game): string[] {
  const choice = latestChoice(attempt);
  const madeBefore = (step: number): number => puzzleGame(attempt.puzzle, Math.max(0, step)).history.length;
  const [from, forcedFrom] = [madeBefore(choice), madeBefore(choice + 1)];
  return [
    ...turnLines(render, history.slice(from, forcedFrom)),
    ...turnLines(render, history.slice(forcedFrom), true),
  ];
}

export function puzzleView(render: RenderOptions, attempt: Attempt, { daily = false } = {}): Message {
  const { t } = render;
  const { puzzle, step, state, mistake, justEnded } = attempt;
  const isOpen = state === "open";
  if (!isOpen && mistake) return failedMessage(render, attempt, mistake);
  if (!isOpen && !justEnded) return solutionView(render, attempt, solutionStart(attempt), { reopened: true });

  const game = puzzleGame(puzzle, step);
  const screen = (title: string, news: string, rows: Message["rows"]): Message => ({
    content: lines(
      `### ${title}`,
      boardText(render, game),
      ...latestLines(render, attempt, game),
      news,
      footer(render, attempt),
    ),
    rows,
  });
  if (!isOpen) {
    const solution = button(formatId("solution", puzzle.id, 0), t("button.solution"));
    return screen(`✅ ${t("puzzle.solved")}`, winText(render, game), [otherPuzzles(render), [solution]]);
  }
  const task = latestChoice(attempt) < 0 ? taskText(render, game) : `✅ ${t("puzzle.go-on")}`;
  const houses = houseButtons(game, { idOf: (move) => formatId("solve", puzzle.id, step, move) });
  return screen(t(daily ? "puzzle.daily" : "puzzle.title"), task, houses);
}

function failedMessage(render: RenderOptions, attempt: Attempt, mistake: Move): Message {
  const { t } = render;
  const { puzzle, step } = attempt;
  const game = puzzleGame(puzzle, step);
  const { move, wrong } = puzzle.steps[step] as PuzzleStep;
  const [line, margin] = wrong[mistake] as PuzzleStep["wrong"][Move];
  const refuted = playAll(game, line);
  const back = formatId("solution", puzzle.id, solutionStart(attempt));
  return {
    content: lines(
      `### ❌ ${t("puzzle.failed")}`,
      boardText(render, refuted),
      ...turnLines(render, refuted.history.slice(game.history.length)),
      outcomeText(render, refuted, margin),
      t("puzzle.solution", { move }),
      footer(render, attempt),
    ),
    rows: [[button(back, t("button.solution"), { style: "main" })], otherPuzzles(render)],
  };
}

export function dailyPuzzleView(render: RenderOptions, puzzle: Puzzle): Message {
  const game = puzzleGame(puzzle, 0);
  return {
    content: lines(`### 🧩 ${render.t("puzzle.daily")}`, boardText(render, game), taskText(render, game)),
    rows: [[button(formatId("puzzle", puzzle.id), render.t("button.solve"), { style: "good" })]],
  };
}
