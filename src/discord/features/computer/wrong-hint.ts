import type { GameRecord } from "../../../club/games/record.js";
import type { MoveReview } from "../../../club/reviews/reviews.js";
import { listMoves } from "../../ui/moves.js";
import type { RenderOptions } from "../../ui/render-options.js";

/** For a review: the bot owns up to a hint that would have been a mistake. Null for any other move. */
export function wrongHintText(
  render: RenderOptions,
  { moves }: GameRecord,
  index: number,
  verdict: MoveReview | null | undefined,
): string | null {
  if (verdict?.hint !== "wrong" || verdict.best === null) return null;
  const text = render.t(verdict.proven ? "hint.wrong" : "hint.seems-wrong", {
    number: index + 1,
    move: listMoves(render, moves.charAt(index)),
    best: listMoves(render, verdict.best),
  });
  return `💡 ${text}`;
}
