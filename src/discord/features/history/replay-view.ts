import { type GameRecord, gameAt } from "../../../club/games/record.js";
import type { MoveReview, Review } from "../../../club/reviews/reviews.js";
import { sideAt } from "../../../kalah/sides.js";
import { formatId } from "../../interactions/custom-id.js";
import { withNews } from "../../ui/figure.js";
import { outlookText } from "../../ui/margins.js";
import { button, type Message } from "../../ui/message.js";
import { playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small } from "../../ui/text.js";
import { stillFigure } from "../games/board-view.js";
import { blockButton } from "../games/controls.js";
import { resultText } from "../games/result.js";
import { lastTurnText } from "../games/status.js";
import { stepButtons } from "../paging.js";
import { weakerIn } from "../terms/start-text.js";
import { setupLine } from "../terms/views.js";
import { explainButton } from "./explain.js";
import { moveComment } from "./review-text.js";
import { showMeButton } from "./show-view.js";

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
  const game = gameAt(record, made);
  const moveReview = review?.moves[made];
  const outlook = ({ side, before, beforeProven }: MoveReview): string =>
    outlookText(render, game, { value: side === "first" ? before : -before, exact: beforeProven }, (seat) =>
      playerName(render, record, sideAt(game, seat)),
    );
  const content = lines(
    lastTurnText(render, record, game),
    made === moves.length && resultText(render, record),
    moveReview &&
      `🔎 ${t("review.step", { name: playerName(render, record, moveReview.side), comment: moveComment(render, record, made, moveReview) })}`,
    moveReview === null && `🔒 ${t("review.step-withheld")}`,
    moveReview && small(outlook(moveReview)),
    small(
      joinWithDots(
        t("replay.position", { made, moves: moves.length }),
        setupLine(render, record, weakerIn(render, record)),
      ),
    ),
    record.stakes === "voided" && small(t("stakes.voided")),
  );
  const controls = stepButtons(render, made, moves.length, (to) => formatId("replay", id, to));
  const showMe = moveReview?.mistake === true && showMeButton(render, record, made, "replay");
  const others = [
    button(formatId("study-game", id, made), t("button.analyse")),
    moves !== "" && button(formatId("review", id), t("button.review")),
    moves !== "" && button(formatId("animation", id), t("button.animation")),
  ];
  const last = [
    button(formatId("export", id), t("button.export")),
    review && explainButton(render, "explain-review"),
    blockButton(render, record),
  ];
  const figure = { ...stillFigure(render, record, game, viewerId), animated: false, controls: [controls] };
  return withNews(render, figure, { content, rows: [[showMe], others, last] });
}
