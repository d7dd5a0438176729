import type { Attempt } from "../../../club/puzzles/attempts.js";
import { forcedFinish } from "../../../kalah/finish.js";
import type { Game, MoveReport } from "../../../kalah/game.js";
import { turnsOf } from "../../../kalah/turns.js";
import { formatId } from "../../interactions/custom-id.js";
import { describeEnding } from "../../ui/ending.js";
import { outlookText } from "../../ui/margins.js";
import { button, type Row } from "../../ui/message.js";
import { describeTurn, summariseTurn } from "../../ui/moves.js";
import { SEAT_MARKS, seatName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, signed, small, unbroken } from "../../ui/text.js";

// What a puzzle's screens have in common.

/** A line for each turn, with every move spelt out in text mode. With `forced`, the solver's are marked as played for them. */
export function turnLines(render: RenderOptions, moves: readonly MoveReport[], forced = false): string[] {
  return turnsOf(moves).map(({ seat, reports }) => {
    const turn = render.textMode
      ? `${seatName(render, seat)}: ${describeTurn(render, reports)}`
      : `${SEAT_MARKS[seat]} ${summariseTurn(render, seat, reports)}`;
    return forced && seat === "south" ? `${turn} (${render.t("puzzle.forced")})` : turn;
  });
}

/** How the game has ended, or will end. `margin` is South's, and South must be on turn unless the game is over. */
export function outcomeText(render: RenderOptions, game: Game, margin: number): string {
  // A margin would need explaining, and a puzzle asks only who wins.
  if (margin < 0 && !forcedFinish(game))
    return render.t("puzzle.now-lost", { name: seatName(render, "north") });
  const outlook = outlookText(render, game, { value: margin, exact: true }, (seat) => seatName(render, seat));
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
      standing.streak > 1 &&
        unbroken(t("puzzle.streak", { streak: standing.streak, best: standing.bestStreak })),
      state !== "open" && unbroken(t("puzzle.grade", { rating: puzzle.rating })),
    ),
  );
}

export function otherPuzzles({ t }: RenderOptions): Row {
  return [
    button(formatId("puzzle-next"), t("button.next-puzzle"), { style: "good" }),
    button(formatId("puzzle-daily"), t("puzzle.daily")),
  ];
}
