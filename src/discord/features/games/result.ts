import { nearsOvertimeEnd } from "../../../club/games/event-end.js";
import type { GameRecord } from "../../../club/games/record.js";
import { MOVES_OF_REAL_GAME } from "../../../club/games/turns.js";
import { WINNING_LEAD } from "../../../club/tournaments/adjudication.js";
import { STORE, seedsIn } from "../../../kalah/board.js";
import {
  bothHaveMoved,
  lastMoveBy,
  otherSide,
  SIDES,
  type Side,
  seatOf,
  sideToMove,
} from "../../../kalah/sides.js";
import { formatHas } from "../../../pairing/formats.js";
import { describeEnding } from "../../ui/moves.js";
import { playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, signed, small } from "../../ui/text.js";
import { ratingChangeOf } from "./seats.js";
import { seriesText } from "./series-text.js";

/** The two stores as a score, with `lead`'s first. That is the winner's by default. */
export function scoreOf(
  { game, outcome }: GameRecord,
  lead: Side = outcome === "second" ? "second" : "first",
): string {
  return ([lead, otherSide(lead)] as const)
    .map((side) => seedsIn(game.position.pits, STORE[seatOf(game, side)]))
    .join("–");
}

/** Whether the stores decided the game. Only then does its result show a score. */
export function isDecidedByStores({ endReason }: GameRecord): boolean {
  return endReason === "board" || endReason === "adjudicated";
}

/** Whether the second player has won a tournament game by forfeit before any move, and so has yet to show up. */
export function isToClaim({ format, endReason, moves, stakes }: GameRecord): boolean {
  return format !== null && endReason === "forfeit" && moves === "" && stakes !== "voided";
}

function headlineOf(render: RenderOptions, record: GameRecord): string | null {
  const { t } = render;
  const { outcome } = record;
  if (!outcome) return null;
  const onBoard = isDecidedByStores(record);
  const score = scoreOf(record);
  if (outcome === "draw") return `🤝 ${t(onBoard ? "result.draw" : "result.draw-early", { score })}`;
  return `🏆 ${t(onBoard ? "result.win" : "result.win-early", { name: playerName(render, record, outcome), score })}`;
}

function reasonOf(render: RenderOptions, record: GameRecord): string | null {
  const { t } = render;
  const { outcome, endReason, endedBy, game } = record;
  const named = (side: Side): { name: string } => ({ name: playerName(render, record, side) });
  if (endReason === "board") return describeEnding(render, game);
  if (endReason === "aborted" && endedBy) return t("end.aborted-by", named(endedBy));
  if (endReason === "idle") return t("end.idle", named(sideToMove(game) ?? "first"));
  if (endReason === "adjudicated" && nearsOvertimeEnd(record))
    return t("end.overtime", { lead: WINNING_LEAD });
  if (endReason === "adjudicated")
    return t(formatHas(record.format, "adjudicates") ? "end.adjudicated" : "end.abandoned", {
      lead: WINNING_LEAD,
    });
  const loser = outcome === "first" ? "second" : "first";
  if (endReason === "forfeit" && lastMoveBy(game, loser) !== null)
    return t("end.forfeit-begun", named(loser));
  if (endReason === "resignation" && record.tournamentId && !bothHaveMoved(game))
    return t("end.walkover", named(loser));
  return endReason && t(`end.${endReason}`, named(loser));
}

function ratingLines(render: RenderOptions, record: GameRecord): string[] {
  return SIDES.flatMap((side) => {
    const change = ratingChangeOf(record, side);
    if (!change) return [];
    const [before, after] = [Math.round(change.before), Math.round(change.after)];
    return `${after >= before ? "📈" : "📉"} ${playerName(render, record, side)} ${before} → ${after} (${signed(after - before)})`;
  });
}

export function resultText(render: RenderOptions, record: GameRecord): string {
  const series = seriesText(render, record);
  return lines(
    headlineOf(render, record),
    reasonOf(render, record),
    isToClaim(record) && render.t("end.claim", { name: playerName(render, record, "second") }),
    ...ratingLines(render, record),
    // After a win or a loss the ratings move as expected, but after a draw between equals they seem to be wrong.
    record.outcome === "draw" &&
      record.ratingChanges.some(({ edge }) => edge !== 0) &&
      small(render.t("ladder.allowance")),
    record.ratingChanges.some(({ short }) => short) &&
      small(render.t("ladder.short-game", { moves: MOVES_OF_REAL_GAME })),
    series && `🏁 ${series}`,
  );
}
