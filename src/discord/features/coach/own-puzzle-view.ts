import type { OwnPuzzle } from "../../../club/coach/own-puzzles.js";
import type { Move } from "../../../kalah/game.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, type Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { timestamp } from "../../ui/text.js";
import { answerTo, drawRetry } from "../history/retry-view.js";
import { forMover } from "../history/review-text.js";
import { drawLines, type Shown } from "../history/show-view.js";

export function ownPuzzlesButton(
  { t }: RenderOptions,
  due: number,
  style: "good" | "plain" = "plain",
): Row[number] {
  return due > 0 && button(formatId("own-puzzle-next"), t("button.own-puzzles", { number: due }), { style });
}

/** A retry that does not name the game's move. `due` is how many more of the player's mistakes are back. */
export function ownPuzzleView(render: RenderOptions, puzzle: OwnPuzzle, due: number): Promise<Message> {
  const { t } = render;
  const { record, index, mistake, attempt, gaveUp, missed } = puzzle;
  const { id } = record;
  const isAnswered = answerTo(puzzle) !== null;
  // Once the answer has been given, Show me sets the game's move beside it.
  const [shown, from] = attempt ? [attempt.move, "move"] : [record.moves.charAt(index), "answer"];
  return drawRetry(render, puzzle, {
    task: `🧩 ${t(forMover(mistake, mistake.before) > 0 ? "own-puzzle.win" : "own-puzzle.draw")}`,
    closing: missed && t("own-puzzle.again"),
    label: t("own-puzzle.source", { date: timestamp(record.endedAt ?? 0, "d") }),
    askId: formatId("own-puzzle", id, index),
    answerId: formatId("own-puzzle-answer", id, index),
    idOf: (move) => formatId("own-puzzle-move", id, index, move),
    showMe:
      (attempt ? attempt.lines.ok : gaveUp) &&
      button(formatId("own-puzzle-show", id, index, shown, from, 1), t("button.show-me"), { style: "main" }),
    onward: [
      ownPuzzlesButton(render, due, "good"),
      button(formatId("puzzle-next"), t("button.next-puzzle"), {
        style: isAnswered && due === 0 ? "good" : "plain",
      }),
    ],
  });
}

export function ownLinesView(render: RenderOptions, shown: Shown, move: Move, from: string): Message {
  const { id } = shown.record;
  const { index } = shown;
  const backId =
    from === "answer"
      ? formatId("own-puzzle-answer", id, index)
      : formatId("own-puzzle-move", id, index, move);
  const idOf = (step: number): string => formatId("own-puzzle-show", id, index, move, from, step);
  return drawLines(render, shown, idOf, { backId, inRetry: true });
}
