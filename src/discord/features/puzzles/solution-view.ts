import type { Attempt } from "../../../club/puzzles/attempts.js";
import { puzzleGame } from "../../../club/puzzles/collection.js";
import { type Game, type MoveReport, replay } from "../../../kalah/game.js";
import { formatMove, formatMoves } from "../../../kalah/notation.js";
import { turnsOf } from "../../../kalah/turns.js";
import { formatId } from "../../interactions/custom-id.js";
import { boardText } from "../../ui/board.js";
import type { Message } from "../../ui/message.js";
import { SEAT_MARKS, seatName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines } from "../../ui/text.js";
import { moveName } from "../history/review-text.js";
import { stepButtons } from "../paging.js";
import { footer, otherPuzzles, turnLines, winText } from "./parts.js";

/** The whole solution, turn by turn, with the move to come in bold. */
function solutionLine(render: RenderOptions, { history }: Game, next: MoveReport | undefined): string {
  const shown = (report: MoveReport): string =>
    report === next ? `**${moveName(render, formatMove(report))}**` : moveName(render, formatMove(report));
  const turns = turnsOf(history).map(
    ({ seat, reports }) =>
      `${render.textMode ? seatName(render, seat) : SEAT_MARKS[seat]} ${reports.map(shown).join(", ")}`,
  );
  return render.t("puzzle.line", { line: joinWithDots(...turns) });
}

/** How many moves had been made where the solver went wrong. For a solved puzzle, none. */
export function solutionStart({ puzzle, state, step }: Attempt): number {
  return state === "failed" ? puzzleGame(puzzle, step).history.length : 0;
}

/** A finished puzzle after `requested` moves of its solution. If `reopened`, the title says that it was done before. */
export function solutionView(
  render: RenderOptions,
  attempt: Attempt,
  requested: number,
  { reopened = false } = {},
): Message {
  const { t } = render;
  const { puzzle, state } = attempt;
  const whole = puzzleGame(puzzle, puzzle.steps.length);
  const moves = whole.history.length;
  const made = Math.min(requested, moves);
  const game = replay(whole, formatMoves(whole).slice(0, made));
  const next = whole.history[made];
  const steps = stepButtons(render, made, moves, (to) => formatId("solution", puzzle.id, to));
  const toCome = ({ seat }: MoveReport, move: string): string => {
    if (seat === "north") return t("puzzle.reply", { name: seatName(render, seat), move });
    return t(state === "failed" && made === solutionStart(attempt) ? "puzzle.missed" : "puzzle.next", {
      move,
    });
  };
  const done = state === "solved" ? `✅ ${t("puzzle.done.solved")}` : `❌ ${t("puzzle.done.failed")}`;
  return {
    content: lines(
      `### ${reopened ? done : t("puzzle.solution-title")}`,
      boardText(render, game),
      ...turnLines(render, game.history.slice(-1)),
      next ? toCome(next, moveName(render, formatMove(next))) : winText(render, game),
      solutionLine(render, whole, next),
      footer(render, attempt),
    ),
    // There is no Last button.
    rows: [steps.slice(0, -1), otherPuzzles(render)],
  };
}
