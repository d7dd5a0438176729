import type { GameRecord } from "../../../club/games/record.js";
import type { Review } from "../../../club/games/reviews.js";
import { replay } from "../../../kalah/game.js";
import { formatId } from "../../interactions/custom-id.js";
import { withFigure } from "../../ui/figure.js";
import { button, type Message } from "../../ui/message.js";
import { playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small } from "../../ui/text.js";
import { stillFigure } from "../games/board-view.js";
import { blockButton } from "../games/controls.js";
import { resultText } from "../games/result.js";
import { lastTurnText } from "../games/status.js";
import { rulesLine } from "../terms/views.js";
import { moveComment } from "./review-view.js";

/** The board after `moveCount` moves, and what was played from there. */
export function replayView(
  render: RenderOptions,
  record: GameRecord,
  review: Review | null,
  { viewerId, moveCount }: { viewerId: string; moveCount: number },
): Promise<Message> {
  const { t } = render;
  const { id, moves } = record;
  const made = Math.min(moveCount, moves.length);
  const game = replay(record, moves.slice(0, made));
  const moveReview = review?.moves[made];
  const leader =
    moveReview &&
    moveReview.before !== 0 &&
    playerName(render, record, moveReview.before > 0 ? "first" : "second");
  const content = lines(
    lastTurnText(render, record, game),
    made === moves.length && resultText(render, record),
    moveReview &&
      `🔎 ${playerName(render, record, moveReview.side)}: ${moveComment(render, moves.charAt(made), moveReview)}`,
    moveReview &&
      small(
        leader ? t("review.ahead", { name: leader, margin: Math.abs(moveReview.before) }) : t("review.level"),
      ),
    small(joinWithDots(t("replay.position", { made, moves: moves.length }), rulesLine(render, record.rules))),
    record.stakes === "voided" && small(t("stakes.voided")),
  );
  const step = (label: string, to: number) =>
    button(formatId("replay", id, to), label, { disabled: to === made });
  const controls = [
    step(t("button.first"), 0),
    step(t("button.previous"), Math.max(0, made - 1)),
    step(t("button.next"), Math.min(moves.length, made + 1)),
    step(t("button.last"), moves.length),
  ];
  const others = [
    button(formatId("review", id), t("button.review")),
    moves !== "" && button(formatId("animation", id), t("button.animation")),
    button(formatId("export", id), t("button.export")),
  ];
  const figure = { ...stillFigure(render, record, game, viewerId), animated: false, controls: [controls] };
  return withFigure(render, figure, { content, rows: [others, [blockButton(render, record)]] });
}
