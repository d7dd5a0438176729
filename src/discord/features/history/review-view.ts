import { type GameRecord, sideOf } from "../../../club/games/record.js";
import { type MoveReview, mistakesFor, type Review } from "../../../club/reviews/reviews.js";
import { SIDES, type Side, seatOf, sideAt } from "../../../kalah/sides.js";
import { formatId } from "../../interactions/custom-id.js";
import { type Attachment, button, type Message } from "../../ui/message.js";
import { playerName, SEAT_MARKS, seatName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, small } from "../../ui/text.js";
import { explainButton } from "./explain.js";
import { chartSummary, leadsOf, moveComment } from "./review-text.js";

async function chartOf(render: RenderOptions, record: GameRecord, review: Review): Promise<Attachment> {
  const { advantageChart } = await import("../../ui/art/charts.js");
  const data = await advantageChart(
    leadsOf(record, review, sideAt(record.game, "north")),
    review.turningPoints.map((index) => ({ index: index + 1, exact: review.moves[index]?.proven === true })),
    { north: seatName(render, "north"), south: seatName(render, "south") },
  );
  return { name: "advantage.png", data, description: chartSummary(render, record, review) };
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

function progressLine({ t }: RenderOptions, { moves: all, deepening }: Review): string | false {
  const moves = all.filter((move) => move !== null);
  const proven = moves.filter((move) => move.proven).length;
  return deepening && proven < moves.length && small(t("review.deepening", { proven, moves: moves.length }));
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
  const stepThrough = button(formatId("replay", id, 0), t("button.step-through"));
  if (withheld === moves.length) return { content: `🔒 ${t("review.all-withheld")}`, rows: [[stepThrough]] };
  const chart = render.textMode ? null : await chartOf(render, record, review);
  const points = turningPoints.map((index) => {
    const move = moves[index] as MoveReview;
    const name = playerName(render, record, move.side);
    const comment = moveComment(render, record.moves.charAt(index), move);
    return `- ${t("review.point", { number: index + 1, name, comment })}`;
  });
  const none = moves.every((move) => move?.proven) ? "review.no-turning-points" : "review.none-found";
  const mistakes = mistakesFor(record, review, viewerId);
  const retryLabel = sideOf(record, viewerId) ? "button.retry-own" : "button.retry-all";
  const text = (aboutChart: string): string =>
    lines(
      `### ${t("button.review")}`,
      withheld > 0 && `🔒 ${t("review.withheld", { count: withheld })}`,
      ...SIDES.map((side) => accuracyLine(render, record, review, side)),
      t(points.length > 0 ? "review.turning-points" : none),
      ...points,
      progressLine(render, review),
      small(aboutChart),
    );
  const plain = {
    content: text(chartSummary(render, record, review)),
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
      [stepThrough, button(formatId("export", id), t("button.export")), explainButton(render)],
    ],
  };
  if (!chart) return plain;
  return { ...plain, content: text(t("review.chart")), files: [chart], withoutPicture: plain };
}
