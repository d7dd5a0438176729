import type { GameRecord } from "../../../club/games/record.js";
import type { MoveReview, Review } from "../../../club/reviews/reviews.js";
import { type Chapter, endedAsItStood, loserOf } from "../../../club/reviews/story.js";
import type { Key } from "../../../i18n/translate.js";
import { sideToMove } from "../../../kalah/sides.js";
import { outlookText } from "../../ui/margins.js";
import { playerName } from "../../ui/names.js";
import { whyGood } from "../../ui/reasons.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, small } from "../../ui/text.js";
import { wrongHintText } from "../computer/wrong-hint.js";
import {
  chartSummary,
  forMover,
  leadsOf,
  mistakeText,
  moveName,
  namesIn,
  reasonText,
  sentences,
} from "./review-text.js";

// The words of each page of a review's story. Only what is proven is stated as a fact.

function headlineOf(kind: Chapter["kind"], move: MoveReview): Key {
  const { proven } = move;
  const [before, after] = [forMover(move, move.before), forMover(move, move.after)];
  if (kind === "find") return "story.find";
  if (kind === "deciding" && after < 0) return proven ? "story.lost" : "story.seems-lost";
  if (before > 0) return proven ? "story.win-gone" : "story.seems-win-gone";
  if (!proven) return "story.seems-mistake";
  return before === 0 ? "story.draw-gone" : "story.mistake";
}

/** Says that the loser never had a chance, if the winner was always ahead. */
function hopelessLine(render: RenderOptions, record: GameRecord, review: Review): string | null {
  const loser = loserOf(record);
  const wasBehind = loser && leadsOf(record, review, loser).every((lead) => lead && lead.value < 0);
  return wasBehind ? chartSummary(render, record, review) : null;
}

function moveText(
  render: RenderOptions,
  record: GameRecord,
  review: Review,
  { kind, index }: Chapter,
): string {
  const { t } = render;
  const move = review.moves[index] as MoveReview;
  const praise = kind === "find" && reasonText(render, record, index, move.lines, whyGood);
  const hopeless = kind === "worst" && hopelessLine(render, record, review);
  return lines(
    `### ${t(headlineOf(kind, move), { number: index + 1 })}`,
    t("turn.played", {
      name: playerName(render, record, move.side),
      houses: `**${moveName(render, record.moves.charAt(index))}**`,
    }),
    praise && `⭐ ${praise}`,
    move.mistake && mistakeText(render, record, index, move),
    hopeless && small(hopeless),
  );
}

/** The last position of a game that no move is known to have decided. */
function endText(render: RenderOptions, record: GameRecord, review: Review): string {
  const { t } = render;
  const { game, endReason } = record;
  const loser = loserOf(record);
  const values = { name: loser ? playerName(render, record, loser) : "" };
  const gaveUp = loser && (endReason === "resignation" || endReason === "time");
  const lead = leadsOf(record, review, sideToMove(game) ?? "first").at(-1);
  const hinted = review.moves.findLastIndex((move) => move?.hint === "wrong");
  const wrongHint = wrongHintText(render, record, hinted, review.moves[hinted]);
  const hasNoCause = !wrongHint && endedAsItStood(record, review.moves) && !review.moves.includes(null);
  return lines(
    `### ${t("story.end")}`,
    sentences(
      gaveUp && t(`end.${endReason}`, values),
      lead && outlookText(render, game, lead, namesIn(render, record, game)),
      hasNoCause && t(loser ? "story.no-mistake" : "story.undecided", values),
    ),
    wrongHint,
    hasNoCause ? hopelessLine(render, record, review) : null,
  );
}

export function chapterText(
  render: RenderOptions,
  record: GameRecord,
  review: Review,
  chapter: Chapter,
): string {
  return chapter.kind === "end" ? endText(render, record, review) : moveText(render, record, review, chapter);
}
