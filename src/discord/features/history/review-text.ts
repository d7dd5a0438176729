import { type GameRecord, gameAt } from "../../../club/games/record.js";
import type { MoveReview, Review } from "../../../club/reviews/reviews.js";
import { STORE, seedsIn } from "../../../kalah/board.js";
import { type Game, type Move, SWAP } from "../../../kalah/game.js";
import type { Lines } from "../../../kalah/reasons/reasons.js";
import { otherSide, type Side, seatOf, sideAt } from "../../../kalah/sides.js";
import type { Margin } from "../../ui/margins.js";
import { playerName } from "../../ui/names.js";
import { type NameOf, whyBad, whyGood } from "../../ui/reasons.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { wrongHintText } from "../computer/wrong-hint.js";

export function sentences(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}

/** Names the players as they sit in `game`, which may be before a swap. */
export function namesIn(render: RenderOptions, record: GameRecord, game: Game): NameOf {
  return (seat) => playerName(render, record, sideAt(game, seat));
}

/** A value of the first side's as the mover's. */
export function forMover({ side }: MoveReview, value: number): number {
  return side === "first" ? value : 0 - value;
}

/** Text mode uses capitals, because a screen reader would say a small "a" as a word. */
export function moveName({ t, textMode }: RenderOptions, move: Move): string {
  return move === SWAP ? t("button.swap") : textMode ? move.toUpperCase() : move;
}

/** What a bad move gives away. Only a proven cost is stated as a fact. */
export function costText(
  render: RenderOptions,
  played: Move,
  { cost, proven }: Pick<MoveReview, "cost" | "proven">,
): string {
  const move = moveName(render, played);
  if (cost === 0) return render.t("review.looks-worse", { move });
  return render.t(proven ? "review.costs" : "review.doubtful", { move, count: cost });
}

/** The reason in the lines from the position after `index` moves. Null if there are none, or they show none. */
export function reasonText(
  render: RenderOptions,
  record: GameRecord,
  index: number,
  lines: Lines | undefined,
  why: typeof whyBad,
): string | null {
  const game = gameAt(record, index);
  return lines ? why(render, game, lines, namesIn(render, record, game)) : null;
}

/** Why a mistake is one, or else only what it costs, and what the better move achieves. */
export function mistakeText(
  render: RenderOptions,
  record: GameRecord,
  index: number,
  move: MoveReview,
): string {
  const kept = forMover(move, move.before);
  const better = !move.proven
    ? "seems-better"
    : kept > 0
      ? "better-wins"
      : kept === 0
        ? "better-draws"
        : "better";
  const reason = reasonText(render, record, index, move.lines, whyBad);
  return [
    `❌ ${reason ?? costText(render, record.moves.charAt(index), move)}`,
    `✅ ${render.t(`review.${better}`, { move: moveName(render, move.best as Move) })}`,
  ].join("\n");
}

/** Only a mistake is criticised. Any other move that gives seeds away keeps a win, or is merely named. */
export function moveComment(
  render: RenderOptions,
  record: GameRecord,
  index: number,
  move: MoveReview,
): string {
  const { cost, proven, forced, wins, mistake, lines } = move;
  const values = { move: moveName(render, record.moves.charAt(index)) };
  const wrongHint = wrongHintText(render, record, index, move);
  if (wrongHint) return wrongHint;
  if (mistake) return `**${values.move}**\n${mistakeText(render, record, index, move)}`;
  if (forced || wins) return render.t(forced ? "review.forced" : "review.wins", values);
  if (cost > 0 && forMover(move, move.after) <= 0) return `**${values.move}**`;
  const praise = !proven ? "review.none-better" : cost === 0 ? "review.best" : "review.keeps-win";
  return sentences(render.t(praise, values), reasonText(render, record, index, lines, whyGood));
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

/** The chart in words: who was ahead at the end, and since when. Null if the end is withheld. */
export function chartSummary(render: RenderOptions, record: GameRecord, review: Review): string | null {
  const { t } = render;
  const leads = leadsOf(record, review, "first");
  const end = leads.at(-1);
  if (!end) return null;
  const last = Math.sign(end.value);
  const since = leads.findLastIndex((lead) => !lead || Math.sign(lead.value) !== last) + 1;
  const name = playerName(render, record, last > 0 ? "first" : "second");
  const state = last === 0 ? "level" : "led";
  return sentences(
    t(leads.slice(since).every((lead) => lead?.exact) ? "review.summary-proven" : "review.summary"),
    t(since === 0 ? `review.${state}-throughout` : `review.${state}-since`, { name, number: since }),
  );
}
