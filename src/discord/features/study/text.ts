import type { Comment } from "../../../club/study/comment.js";
import { isSpoiled } from "../../../club/study/guard.js";
import type { PlayedMove } from "../../../club/study/openings.js";
import type { Study } from "../../../club/study/study.js";
import type { Appraisal, Findings, MoveValue } from "../../../club/study/values.js";
import { otherSeat, type Seat, STORE, seedsIn } from "../../../kalah/board.js";
import { forcedFinish } from "../../../kalah/finish.js";
import { type Game, type Move, type MoveReport, playAll, SWAP } from "../../../kalah/game.js";
import { formatMove } from "../../../kalah/notation.js";
import { latestTurn, maySwapYet } from "../../../kalah/sides.js";
import { type Turn, turnsOf } from "../../../kalah/turns.js";
import { describeEnding } from "../../ui/ending.js";
import { outlookText, signedMargin } from "../../ui/margins.js";
import { describeForbidden, describeMove, listMoves, summariseTurn } from "../../ui/moves.js";
import { seatName } from "../../ui/names.js";
import { whyBad, whyGood } from "../../ui/reasons.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small, timestamp, unbroken } from "../../ui/text.js";
import { moveName } from "../history/review-text.js";
import { inGroups } from "../paging.js";

// The sentences under a study board.

const MOVES_LISTED = 24;
/** Several values share a line, so that they leave room for the buttons on a phone. */
const VALUES_PER_LINE = 3;

/** Moves by turns: "CF b A". Text mode names the seats, since letter case cannot be heard. */
function lineText(render: RenderOptions, line: readonly MoveReport[]): string {
  const turnText = ({ seat, reports }: Turn): string => {
    const names = reports.map((report) => moveName(render, formatMove(report)));
    return render.textMode ? `${seatName(render, seat)} ${names.join(", ")}` : names.join("");
  };
  return turnsOf(line)
    .map(turnText)
    .join(render.textMode ? "; " : " ");
}

/** The last turn, and who is to move or how the game ended. */
export function stateText(render: RenderOptions, game: Game): string {
  const { t } = render;
  const { turn } = game.position;
  const reports = latestTurn(game)?.reports ?? [];
  const last = reports.at(-1);
  const again = last?.kind === "sow" && last.seat === turn;
  return lines(
    turn
      ? `👉 ${t(again ? "game.again" : "game.turn", { name: `**${seatName(render, turn)}**` })}`
      : `🏁 ${outlookText(render, game, { value: 0, exact: true }, (seat) => `**${seatName(render, seat)}**`)}`,
    describeEnding(render, game),
    game.stage === "swap-offered" && t("game.swap-offer"),
    describeForbidden(render, game),
    last?.kind === "swap" && t("study.swapped"),
    last?.kind === "sow" &&
      lines(
        summariseTurn(render, last.seat, reports),
        (render.textMode || last.relays.length > 0) && small(describeMove(render, last)),
      ),
  );
}

/** The latest of the moves that led here. */
export function movesText(render: RenderOptions, { skipped }: Study, { history }: Game): string | null {
  const made = skipped + history.length;
  if (made === 0) return null;
  const listed = history.slice(-MOVES_LISTED);
  const moves = `${made > listed.length ? "… " : ""}${lineText(render, listed)}`;
  return small(render.t("study.after", { made, moves }));
}

/** If the rest of the game is forced after a move, its final score is shown in place of a margin. */
function valueText(render: RenderOptions, game: Game, each: MoveValue): string {
  const finished = forcedFinish(playAll(game, each.move));
  if (!finished) return signedMargin(render, each);
  const seat = game.position.turn as Seat;
  const mover = each.move === SWAP ? otherSeat(seat) : seat;
  const [own = 0, other = 0] = [mover, otherSeat(mover)].map((owner) =>
    seedsIn(finished.position.pits, STORE[owner]),
  );
  const result = own === other ? "draws" : own > other ? "wins" : "loses";
  return render.t(`study.${result}`, { score: `${own}–${other}` });
}

/** A value belongs to a player, who changes seats in a swap. So no seat is named while a swap is still possible. */
function holderName(render: RenderOptions, game: Game, seat: Seat, toPlay: Move | undefined): string {
  if (!maySwapYet(game)) return seatName(render, seat);
  if (seat === "south") return render.t("study.first-player");
  return render.t(toPlay === SWAP ? "study.second-player-swaps" : "study.second-player", {
    seat: seatName(render, "south"),
  });
}

function valuesHeading(render: RenderOptions, game: Game): string {
  const seat = game.position.turn as Seat;
  const beforeSwap = seat === "south" ? "study.values-first" : "study.values-second";
  return `**${render.t(maySwapYet(game) ? beforeSwap : "study.values", { seat: seatName(render, seat) })}**`;
}

function valueLines(render: RenderOptions, game: Game, ranked: readonly MoveValue[]): string[] {
  const entries = ranked.map((each) =>
    render.t("study.entry", { move: moveName(render, each.move), text: valueText(render, game, each) }),
  );
  if (render.textMode) return entries.map((entry) => `- ${entry}`);
  return inGroups(entries.map(unbroken), VALUES_PER_LINE).map((group) => joinWithDots(...group));
}

function findingsText(render: RenderOptions, game: Game, { moves, best, line }: Findings): string {
  const [toPlay] = line;
  const ranked = moves.toSorted(
    (a, b) => Number(b.move === toPlay) - Number(a.move === toPlay) || b.value - a.value,
  );
  const reports = playAll(game, line).history.slice(game.history.length);
  return lines(
    outlookText(render, game, best, (seat) => holderName(render, game, seat, toPlay)),
    valuesHeading(render, game),
    ...valueLines(render, game, ranked),
    render.t("study.line", { moves: lineText(render, reports) }),
  );
}

export function valuesText(render: RenderOptions, game: Game, { findings, hitch }: Appraisal): string {
  const code = hitch?.code;
  if (code && isSpoiled(code)) return `🔒 ${render.t(`refusal.${code}`)}`;
  return lines(
    findings && findingsText(render, game, findings),
    code && `⏳ ${render.t(`study.${code}`, { time: timestamp(hitch?.until ?? 0) })}`,
  );
}

/** Why the last move was a mistake, or why the best is good. */
export function commentText(render: RenderOptions, { about, game, lines, guess }: Comment): string {
  const { t } = render;
  const why = (about === "best" ? whyGood : whyBad)(render, game, lines, (seat) => seatName(render, seat));
  if (about === "best" && why) return `💡 ${guess ? t("hint.guess", { why }) : why}`;
  const better = t("study.better", { move: listMoves(render, lines.better.charAt(0)) });
  return `❌ ${t(guess ? "study.mistake-guess" : "study.mistake", { why: why ?? better })}`;
}

export function choicesText(render: RenderOptions, choices: readonly PlayedMove[]): string | null {
  const { t } = render;
  const entry = ({ move, games, ...results }: PlayedMove): string =>
    `- ${t("study.entry", { move: moveName(render, move), text: t("study.choice", { count: games, ...results }) })}`;
  return choices.length > 0 ? lines(`**${t("study.choices")}**`, ...choices.map(entry)) : null;
}
