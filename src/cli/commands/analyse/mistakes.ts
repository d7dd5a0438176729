import { plainWhyBad, plainWhyGood } from "../../../discord/ui/plain-reasons.js";
import type { Analyst } from "../../../engine/analyst.js";
import { findLines, temptingMove } from "../../../engine/lines.js";
import { decidingMove } from "../../../engine/story.js";
import type { MoveReview } from "../../../engine/verdicts.js";
import type { Seat } from "../../../kalah/board.js";
import { type Game, type Move, replay } from "../../../kalah/game.js";
import { formatMove, formatMoves } from "../../../kalah/notation.js";
import { turnsAfter } from "../../../kalah/turns.js";

export const SEAT_NAMES = { south: "South", north: "North" };
/** The share of the time for the lines of each mistake that the review had no time to explain. */
const LINES_SHARE = 0.05;

/** Moves by turns: "CF b A". */
function byTurns(game: Game, line: string): string {
  return turnsAfter(game, line)
    .map(({ reports }) => reports.map(formatMove).join(""))
    .join(" ");
}

/** Why the best move is better than the most tempting other, if there is a plain reason. */
export function bestMoveReport(
  game: Game,
  { better, worse }: { better: Move; worse: readonly Move[] },
  ms: number,
  analyst: Analyst,
): string[] {
  const played = temptingMove(game, better);
  const lines =
    played && worse.includes(played) && findLines(analyst, { game, played, better, ms: ms * LINES_SHARE });
  const why = lines && plainWhyGood(game, lines, (seat) => SEAT_NAMES[seat]);
  return why ? [why] : [];
}

/** A paragraph for each mistake, with its reason and its two lines. */
export function mistakesReport(
  game: Game,
  review: readonly MoveReview[],
  ms: number,
  analyst: Analyst,
): string[] {
  const moves = formatMoves(game);
  const deciding = decidingMove(game, review);
  const paragraphs = review.flatMap(({ mistake, best, proven, lines: found }, index) => {
    if (!mistake || best === null) return [];
    const [state, played] = [replay(game, moves.slice(0, index)), moves.charAt(index)];
    const lines = found ?? findLines(analyst, { game: state, played, better: best, ms: ms * LINES_SHARE });
    const verdict =
      index === deciding
        ? `${proven ? "decided" : "seems to have decided"} the game`
        : `${proven ? "was" : "looks like"} a mistake`;
    const why = plainWhyBad(state, lines, (seat) => SEAT_NAMES[seat]);
    const guessed = lines.proven ? "" : "  (estimated)";
    return [
      "",
      `Move ${index + 1} by ${SEAT_NAMES[state.position.turn as Seat]} ${verdict}.${why ? ` ${why}` : ""}`,
      `  Played:  ${byTurns(state, lines.played)}${guessed}`,
      `  Better:  ${byTurns(state, lines.better)}${guessed}`,
    ];
  });
  const isSettled = deciding !== null || review.every(({ proven }) => proven);
  return isSettled
    ? paragraphs
    : [...paragraphs, "", "No move is known to have decided the game. A larger --ms may find one."];
}
