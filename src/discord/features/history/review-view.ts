import { type GameRecord, sideOf } from "../../../club/games/record.js";
import { type MoveReview, mistakesFor, type Review } from "../../../club/reviews/reviews.js";
import type { Seat } from "../../../kalah/board.js";
import { SIDES, type Side, seatOf, sideAt } from "../../../kalah/sides.js";
import { formatId } from "../../interactions/custom-id.js";
import { marginNote } from "../../ui/margins.js";
import { type Attachment, button, type Message } from "../../ui/message.js";
import { playerName, SEAT_MARKS } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, small } from "../../ui/text.js";
import { chartSummary, leadsOf, moveComment } from "./review-text.js";

async function chartOf({ t }: RenderOptions, record: GameRecord, review: Review): Promise<Attachment> {
  const { advantageChart } = await import("../../ui/art/charts.js");
  const data = await advantageChart(
    leadsOf(record, review, sideAt(record.game, "north")),
    review.turningPoints.map((index) => ({ index: index + 1, exact: review.moves[index]?.proven === true })),
    { north: t("seat.north"), south: t("seat.south") },
  );
  return { name: "advantage.png", data, description: t("review.chart") };
}

function legendOf(render: RenderOptions, record: GameRecord, review: Review): string {
  const { t } = render;
  const nameAt = (seat: Seat): string =>
    `${SEAT_MARKS[seat]} ${playerName(render, record, sideAt(record.game, seat))}`;
  const directions = t("review.chart-legend", { up: nameAt("north"), down: nameAt("south") });
  const legend = record.game.ending ? `${directions} ${t("review.chart-end")}` : directions;
  return leadsOf(record, review, "first").every((lead) => !lead || lead.exact)
    ? legend
    : `${legend} ${t("review.chart-dashes")}`;
}

function accuracyLine(render: RenderOptions, record: GameRecord, review: Review, side: Side): string | null {
  const { t } = render;
  const [name, accuracy] = [playerName(render, record, side), review.accuracy[side]];
  // "No choice" might be untrue, because the player may have had one in the moves that are withheld.
  if (!accuracy && review.moves.includes(null)) return null;
  const text = accuracy
    ? t(accuracy.proven ? "review.accuracy" : "review.accuracy-estimated", {
        name,
        percent: accuracy.percent,
      })
    : t("review.no-choice", { name });
  return `${SEAT_MARKS[seatOf(record.game, side)]} ${text}`;
}

function depthLine({ t }: RenderOptions, { moves: all, deepening }: Review): string {
  const moves = all.filter((move) => move !== null);
  const proven = moves.filter((move) => move.proven).length;
  if (proven === moves.length) return t("review.all-proven");
  return t(deepening ? "review.deepening" : "review.partly-proven", { proven, moves: moves.length });
}

export async function reviewView(
  render: RenderOptions,
  record: GameRecord,
  review: Review,
  viewerId: string,
): Promise<Message> {
  const { t } = render;
  const { id } = record;
  const { moves, turningPoints, deepening } = review;
  const withheld = moves.filter((move) => move === null).length;
  if (withheld === moves.length) return { content: `🔒 ${t("review.all-withheld")}` };
  const chart = render.textMode ? null : await chartOf(render, record, review);
  const points = turningPoints.map((index) => {
    const move = moves[index] as MoveReview;
    const name = playerName(render, record, move.side);
    const comment = moveComment(render, record.moves.charAt(index), move);
    return `- ${t("review.point", { number: index + 1, name, comment })}`;
  });
  const none = moves.every((move) => move?.proven) ? "review.no-turning-points" : "review.none-found";
  const note = marginNote(render, record.rules);
  const mistakes = mistakesFor(record, review, viewerId);
  const retryLabel = sideOf(record, viewerId) ? "button.retry-own" : "button.retry-all";
  const plain = {
    content: lines(
      `### ${t("button.review")}`,
      withheld > 0 && `🔒 ${t("review.withheld", { count: withheld })}`,
      ...SIDES.map((side) => accuracyLine(render, record, review, side)),
      t(points.length > 0 ? "review.turning-points" : none),
      ...points,
      small(chartSummary(render, record, review)),
      note && small(note),
      small(depthLine(render, review)),
    ),
    rows: [
      turningPoints.map((index) =>
        button(formatId("replay", id, index), t("review.move", { number: index + 1 }), { style: "main" }),
      ),
      [
        mistakes[0] !== undefined &&
          button(formatId("retry", id, mistakes[0]), t(retryLabel, { number: mistakes.length }), {
            style: "good",
          }),
        deepening && button(formatId("review-refresh", id), t("button.refresh")),
      ],
      [
        button(formatId("replay", id, 0), t("button.step-through")),
        button(formatId("export", id), t("button.export")),
      ],
    ],
  };
  if (!chart) return plain;
  const content = lines(plain.content, small(legendOf(render, record, review)));
  return { ...plain, content, files: [chart], withoutPicture: plain };
}
