import type { Attempt } from "../../../club/puzzles/attempts.js";
import { type Puzzle, puzzleGame } from "../../../club/puzzles/collection.js";
import { seedsInAll } from "../../../kalah/board.js";
import { type Game, playAll } from "../../../kalah/game.js";
import { formatId } from "../../interactions/custom-id.js";
import { boardText } from "../../ui/board.js";
import { houseButtons } from "../../ui/house-buttons.js";
import { button, type Message } from "../../ui/message.js";
import { describeEnding, describeTurn } from "../../ui/moves.js";
import { SEAT_MARKS } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, signed, small } from "../../ui/text.js";

function taskText({ t }: RenderOptions, { position }: Game): string {
  return `${SEAT_MARKS.south} ${t("puzzle.task", { target: Math.floor(seedsInAll(position.pits) / 2) + 1 })}`;
}

/** What each seat did from move `from` on. */
function describeMovesFrom(render: RenderOptions, { history }: Game, from: number): string {
  const seatLines = (["south", "north"] as const).map((seat) => {
    const reports = history.slice(from).filter((report) => report.seat === seat);
    return (
      reports.length > 0 &&
      `${SEAT_MARKS[seat]} ${render.t(`seat.${seat}`)}: ${describeTurn(render, reports)}`
    );
  });
  return lines(...seatLines);
}

export function puzzleView(
  render: RenderOptions,
  { puzzle, step, state, mistake, standing, ratingChange }: Attempt,
): Message {
  const { t } = render;
  const game = puzzleGame(puzzle, step);
  const latest = step > 0 && describeMovesFrom(render, game, puzzleGame(puzzle, step - 1).history.length);
  const rating = `${Math.round(standing.score)}${ratingChange === null ? "" : ` (${signed(ratingChange)})`}`;
  const footer = small(
    joinWithDots(
      t("puzzle.rating", { rating }),
      t("puzzle.streak", { streak: standing.streak, best: standing.bestStreak }),
      state !== "open" && t("puzzle.grade", { rating: puzzle.rating }),
    ),
  );
  if (state === "open") {
    return {
      content: lines(
        `### ${t("puzzle.title")}`,
        boardText(render, game),
        latest,
        step > 0 ? `✅ ${t("puzzle.go-on")}` : taskText(render, game),
        footer,
      ),
      rows: houseButtons(game, { idOf: (move) => formatId("solve", puzzle.id, step, move) }),
    };
  }

  const rows = [
    [
      button(formatId("puzzle-next"), t("button.next-puzzle"), { style: "good" }),
      button(formatId("puzzle-daily"), t("puzzle.daily")),
    ],
  ];
  const currentStep = puzzle.steps[step];
  if (!currentStep)
    return {
      content: lines(
        `### ✅ ${t("puzzle.solved")}`,
        boardText(render, game),
        latest,
        describeEnding(render, game) ?? t("puzzle.won"),
        footer,
      ),
      rows,
    };
  const [line, margin] = (mistake && currentStep.wrong[mistake]) || ["", null];
  const refuted = playAll(game, line);
  return {
    content: lines(
      `### ❌ ${t("puzzle.failed")}`,
      boardText(render, refuted),
      line !== "" && describeMovesFrom(render, refuted, game.history.length),
      margin !== null && (margin === 0 ? t("puzzle.only-draws") : t("puzzle.loses", { count: -margin })),
      t("puzzle.solution", { move: currentStep.move }),
      footer,
    ),
    rows,
  };
}

export function dailyPuzzleView(render: RenderOptions, puzzle: Puzzle): Message {
  const game = puzzleGame(puzzle, 0);
  return {
    content: lines(`### 🧩 ${render.t("puzzle.daily")}`, boardText(render, game), taskText(render, game)),
    rows: [[button(formatId("puzzle", puzzle.id), render.t("button.solve"), { style: "good" })]],
  };
}
