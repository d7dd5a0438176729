import type { Attempt } from "../../../club/puzzles/attempts.js";
import type { Game, MoveReport } from "../../../kalah/game.js";
import { formatId } from "../../interactions/custom-id.js";
import { outlookText } from "../../ui/margins.js";
import { button, type Row } from "../../ui/message.js";
import { describeEnding, describeTurn } from "../../ui/moves.js";
import { SEAT_MARKS } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, signed, small } from "../../ui/text.js";
import { turnsOf } from "../games/turn-steps.js";

// What a puzzle's screens have in common.

/** A line for each turn. With `forced`, South's are marked as played for the solver. */
export function turnLines(render: RenderOptions, moves: readonly MoveReport[], forced = false): string[] {
  const { t } = render;
  return turnsOf(moves).map(({ seat, reports }) => {
    const who = forced && seat === "south" ? t("puzzle.forced") : t(`seat.${seat}`);
    return `${SEAT_MARKS[seat]} ${who}: ${describeTurn(render, reports)}`;
  });
}

/** How the game has ended, or will end. `margin` is South's, and South must be on turn unless the game is over. */
export function outcomeText(render: RenderOptions, game: Game, margin: number): string {
  const outlook = outlookText(render, game, { value: margin, exact: true }, (seat) =>
    render.t(`seat.${seat}`),
  );
  return [describeEnding(render, game), outlook].filter(Boolean).join(" ");
}

/** Says that South has won, or is sure to, in the position at the end of the solution. */
export function winText(render: RenderOptions, game: Game): string {
  return game.ending ? outcomeText(render, game, 0) : render.t("puzzle.won");
}

export function footer(
  { t }: RenderOptions,
  { puzzle, state, standing, ratingChange, justEnded }: Attempt,
): string {
  const change = justEnded && ratingChange !== null ? ` (${signed(ratingChange)})` : "";
  return small(
    joinWithDots(
      t("puzzle.rating", { rating: `${Math.round(standing.score)}${change}` }),
      t("puzzle.streak", { streak: standing.streak, best: standing.bestStreak }),
      state !== "open" && t("puzzle.grade", { rating: puzzle.rating }),
    ),
  );
}

export function otherPuzzles({ t }: RenderOptions): Row {
  return [
    button(formatId("puzzle-next"), t("button.next-puzzle"), { style: "good" }),
    button(formatId("puzzle-daily"), t("puzzle.daily")),
  ];
}
