import type { GameRecord } from "../../../club/games/record.js";
import type { MoveReview, Review } from "../../../club/games/reviews.js";
import { SWAP } from "../../../kalah/game.js";
import { SIDES, seatOf } from "../../../kalah/sides.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message } from "../../ui/message.js";
import { playerName, SEAT_MARKS } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, small } from "../../ui/text.js";

export function moveComment(
  { t, textMode }: RenderOptions,
  played: string,
  { best, cost, proven, forced }: MoveReview,
): string {
  const name = (move: string): string =>
    move === SWAP ? t("button.swap") : textMode ? move.toUpperCase() : move;
  if (forced) return t("review.forced", { move: name(played) });
  const certainty = t(proven ? "review.proven" : "review.estimated");
  if (cost === 0) return t("review.best", { move: name(played), certainty });
  return t("review.better", { move: name(played), best: name(best), count: cost, certainty });
}

/** Who led, and from which move the last leader stayed ahead. `leads` are the first side's, from the start on. */
function chartSummary(render: RenderOptions, record: GameRecord, leads: readonly number[]): string {
  const { t } = render;
  const peaks = SIDES.map((side) => {
    const own = leads.map((lead) => (side === "first" ? lead : -lead));
    const [name, margin] = [playerName(render, record, side), Math.max(...own)];
    if (margin <= 0) return t("review.never-led", { name });
    const made = own.indexOf(margin);
    return t(made === 0 ? "review.led-at-start" : "review.led", { name, margin, number: made });
  });
  const last = Math.sign(leads.at(-1) ?? 0);
  const since = leads.findLastIndex((lead) => Math.sign(lead) !== last) + 1;
  const name = playerName(render, record, last > 0 ? "first" : "second");
  const ending =
    last !== 0 && t(since === 0 ? "review.led-throughout" : "review.led-since", { name, number: since });
  return [t("review.summary"), ...peaks, ending].filter(Boolean).join(" ");
}

export async function reviewView(
  render: RenderOptions,
  record: GameRecord,
  { moves, accuracy, turningPoints }: Review,
): Promise<Message> {
  const { t } = render;
  const { id, game } = record;
  const toNorth = seatOf(game, "first") === "north" ? 1 : -1;
  const leads = [moves[0]?.before ?? 0, ...moves.map(({ after }) => after)];
  const marked = turningPoints.map((index) => index + 1);
  const chart = render.textMode
    ? null
    : await (await import("../../ui/art/charts.js")).advantageChart(
        leads.map((lead) => lead * toNorth),
        marked,
      );
  const points = turningPoints.flatMap((index) => {
    const move = moves[index] as MoveReview;
    return `- ${t("review.move", { number: index + 1 })}, ${playerName(render, record, move.side)}: ${moveComment(render, record.moves.charAt(index), move)}`;
  });
  return {
    content: lines(
      `### ${t("button.review")}`,
      ...SIDES.map(
        (side) =>
          `${SEAT_MARKS[seatOf(game, side)]} ${t("review.accuracy", { name: playerName(render, record, side), percent: accuracy[side] ?? "–" })}`,
      ),
      t(points.length > 0 ? "review.turning-points" : "review.no-turning-points"),
      ...points,
      small(chartSummary(render, record, leads)),
      chart && small(t("review.chart")),
    ),
    files: chart ? [{ name: "advantage.png", data: chart, description: t("review.chart") }] : [],
    rows: [
      turningPoints.map((index) =>
        button(formatId("replay", id, index), t("review.move", { number: index + 1 }), { style: "main" }),
      ),
      [
        button(formatId("replay", id, 0), t("button.step-through")),
        button(formatId("export", id), t("button.export")),
      ],
    ],
  };
}
