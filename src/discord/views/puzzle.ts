import { type Puzzle, puzzleGame } from "../../club/puzzle-book.js";
import type { Attempt } from "../../club/puzzles.js";
import { seedsInAll } from "../../kalah/board.js";
import { type Game, playAll } from "../../kalah/game.js";
import { formatId } from "../ids.js";
import { button, type Look, type Message } from "../message.js";
import { dotted, lines, signed, small } from "../text.js";
import { boardText } from "./grid.js";
import { describeEnding, describeTurn, houseButtons } from "./moves.js";
import { SEAT_MARKS } from "./names.js";

function task({ t }: Look, { position }: Game): string {
  return `${SEAT_MARKS.south} ${t("puzzle.task", { target: Math.floor(seedsInAll(position.pits) / 2) + 1 })}`;
}

/** What each seat did from move `from` on. */
function exchange(look: Look, { history }: Game, from: number): string {
  const told = (["south", "north"] as const).map((seat) => {
    const reports = history.slice(from).filter((report) => report.seat === seat);
    return (
      reports.length > 0 && `${SEAT_MARKS[seat]} ${look.t(`seat.${seat}`)}: ${describeTurn(look, reports)}`
    );
  });
  return lines(...told);
}

export function puzzleView(
  look: Look,
  { puzzle, step, state, mistake, standing, ratingChange }: Attempt,
): Message {
  const { t } = look;
  const game = puzzleGame(puzzle, step);
  const latest = step > 0 && exchange(look, game, puzzleGame(puzzle, step - 1).history.length);
  const rating = `${Math.round(standing.score)}${ratingChange === null ? "" : ` (${signed(ratingChange)})`}`;
  const footer = small(
    dotted(
      t("puzzle.rating", { rating }),
      t("puzzle.streak", { streak: standing.streak, best: standing.bestStreak }),
      state !== "open" && t("puzzle.grade", { rating: puzzle.rating }),
    ),
  );
  if (state === "open") {
    return {
      content: lines(
        `### ${t("puzzle.title")}`,
        boardText(look, game),
        latest,
        step > 0 ? `✅ ${t("puzzle.go-on")}` : task(look, game),
        footer,
      ),
      rows: houseButtons(game, (move) => formatId("solve", puzzle.id, step, move)),
    };
  }

  const rows = [
    [
      button(formatId("puzzle-next"), t("button.next-puzzle"), { style: "good" }),
      button(formatId("puzzle-daily"), t("puzzle.daily")),
    ],
  ];
  const asked = puzzle.steps[step];
  if (!asked)
    return {
      content: lines(
        `### ✅ ${t("puzzle.solved")}`,
        boardText(look, game),
        latest,
        describeEnding(look, game) ?? t("puzzle.won"),
        footer,
      ),
      rows,
    };
  const [line, margin] = (mistake && asked.wrong[mistake]) || ["", null];
  const refuted = playAll(game, line);
  return {
    content: lines(
      `### ❌ ${t("puzzle.failed")}`,
      boardText(look, refuted),
      line !== "" && exchange(look, refuted, game.history.length),
      margin !== null && (margin === 0 ? t("puzzle.only-draws") : t("puzzle.loses", { count: -margin })),
      t("puzzle.solution", { move: asked.move }),
      footer,
    ),
    rows,
  };
}

export function dailyPuzzleView(look: Look, puzzle: Puzzle): Message {
  const game = puzzleGame(puzzle, 0);
  return {
    content: lines(`### 🧩 ${look.t("puzzle.daily")}`, boardText(look, game), task(look, game)),
    rows: [[button(formatId("puzzle", puzzle.id), look.t("button.solve"), { style: "good" })]],
  };
}
