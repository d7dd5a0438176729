import type { GameRecord } from "../../../club/games/record.js";
import type { MoveReview, Review } from "../../../club/reviews/reviews.js";
import { STORE, seedsIn } from "../../../kalah/board.js";
import { canTakeMajority, forcedFinish } from "../../../kalah/finish.js";
import { type Move, replay, SWAP } from "../../../kalah/game.js";
import { otherSide, SIDES, type Side, seatOf } from "../../../kalah/sides.js";
import { type Margin, signedMargin } from "../../ui/margins.js";
import { playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";

/** Text mode uses capitals, because a screen reader would say a small "a" as a word. */
export function moveName({ t, textMode }: RenderOptions, move: Move): string {
  return move === SWAP ? t("button.swap") : textMode ? move.toUpperCase() : move;
}

/** What a move gives away. Only a proven cost is stated as a fact. */
export function costText(
  render: RenderOptions,
  played: Move,
  { cost, proven }: Pick<MoveReview, "cost" | "proven">,
): string {
  const move = moveName(render, played);
  if (cost === 0) return render.t(proven ? "review.best" : "review.none-better", { move });
  return render.t(proven ? "review.costs" : "review.doubtful", { move, count: cost });
}

export function moveComment(
  render: RenderOptions,
  played: Move,
  { best, cost, proven, forced, wins }: MoveReview,
): string {
  const { t } = render;
  const move = moveName(render, played);
  if (forced) return t("review.forced", { move });
  if (wins) return t("review.wins", { move });
  if (cost === 0 || best === null) return costText(render, played, { cost, proven: proven && cost === 0 });
  return t(proven ? "review.better" : "review.seems-better", {
    move,
    best: moveName(render, best),
    count: cost,
  });
}

function marginsOf({ moves, withheld }: Review, side: Side): (Margin | null)[] {
  const sign = side === "first" ? 1 : -1;
  const last = withheld.includes(moves.length) ? null : moves.at(-1);
  return [
    ...moves.map((move) => move && { value: sign * move.before + 0, exact: move.beforeProven }),
    last ? { value: sign * last.after + 0, exact: last.afterProven } : null,
  ];
}

/** One side's margin at the start and after each move, or null where it is withheld. A forced finish has its real score. */
export function leadsOf({ game }: GameRecord, review: Review, side: Side): (Margin | null)[] {
  const margins = marginsOf(review, side);
  if (!game.ending) return margins;
  const storeOf = (each: Side): number => seedsIn(game.position.pits, STORE[seatOf(game, each)]);
  const score = { value: storeOf(side) - storeOf(otherSide(side)), exact: true };
  const lastChoice = review.moves.findLastIndex((move) => !move?.forced);
  return margins.map((margin, made) => (made > lastChoice ? score : margin));
}

function peakText(render: RenderOptions, record: GameRecord, review: Review, side: Side): string {
  const { t } = render;
  const name = playerName(render, record, side);
  const leads = leadsOf(record, review, side);
  const peak = leads.reduce((best, lead) => (lead && (!best || lead.value > best.value) ? lead : best));
  if (!peak || peak.value <= 0) return t("review.never-led", { name });
  const made = leads.indexOf(peak);
  const game = replay(record, record.moves.slice(0, made));
  // At such a position the board shows a score that the margin need not match, so no number is given.
  if (forcedFinish(game) || canTakeMajority(game)) return t("review.led-at-finish", { name });
  const margin = signedMargin(render, peak);
  return t(made === 0 ? "review.led-at-start" : "review.led", { name, margin, number: made });
}

/** The chart in words: who led, and from which move the last leader stayed ahead. */
export function chartSummary(render: RenderOptions, record: GameRecord, review: Review): string {
  const { t } = render;
  const leads = leadsOf(record, review, "first");
  const last = Math.sign(leads.at(-1)?.value ?? 0);
  const since = leads.findLastIndex((lead) => !lead || Math.sign(lead.value) !== last) + 1;
  const leader = last > 0 ? "first" : "second";
  const name = playerName(render, record, leader);
  const sides: readonly Side[] = last !== 0 && since === 0 ? [leader] : SIDES;
  return [
    t(leads.every((lead) => !lead || lead.exact) ? "review.summary-proven" : "review.summary"),
    ...sides.map((side) => peakText(render, record, review, side)),
    last !== 0 && t(since === 0 ? "review.led-throughout" : "review.led-since", { name, number: since }),
  ]
    .filter(Boolean)
    .join(" ");
}
