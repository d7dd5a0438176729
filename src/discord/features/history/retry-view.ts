import type { Retry, TriedMove } from "../../../club/reviews/retry.js";
import { legalMoves, type Move, playAll, SWAP } from "../../../kalah/game.js";
import { seatOf } from "../../../kalah/sides.js";
import { formatId } from "../../interactions/custom-id.js";
import { withNews } from "../../ui/figure.js";
import { button, type Message, type Row } from "../../ui/message.js";
import { describeChoice } from "../../ui/moves.js";
import { playerName } from "../../ui/names.js";
import { whyGood, whyNot } from "../../ui/reasons.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small } from "../../ui/text.js";
import { seatLines } from "../games/seats.js";
import { solvePuzzleButton } from "../ratings/play-buttons.js";
import { unusualRules } from "../terms/views.js";
import { costText, moveName, reasonText, sentences } from "./review-text.js";
import { showMeButton, showTriedButton } from "./show-view.js";

function attemptText(render: RenderOptions, { record, index }: Retry, attempt: TriedMove): string {
  const { t } = render;
  const { cost, proven, wins, right } = attempt;
  const move = moveName(render, attempt.move);
  if (wins) return `✅ ${t("review.wins", { move })}`;
  const lines = attempt.lines.ok ? attempt.lines.value : undefined;
  const reason = reasonText(render, record, index, lines, right ? whyGood : whyNot);
  if (right) {
    const praise = !proven ? "review.none-better" : cost === 0 ? "review.best" : "retry.good-enough";
    return sentences("✅", t(praise, { move }), reason);
  }
  const next = t(attempt.move === record.moves[index] ? "retry.as-played" : "retry.another");
  return sentences("❌", reason ?? costText(render, attempt.move, attempt), next);
}

/** What differs between a review's retry and a mistake that has come back as a puzzle. */
interface Frame {
  readonly task: string;
  /** The last sentence once the answer is shown, and the first item of the small print. */
  readonly closing: string | false;
  readonly label: string;
  readonly askId: string;
  readonly answerId: string;
  idOf(move: Move): string;
  readonly showMe: Row[number];
  readonly onward: Row;
}

/** The right move, once it has been found or given. */
export function answerTo({ mistake, attempt, gaveUp }: Retry): Move | null {
  return attempt?.right ? attempt.move : gaveUp ? mistake.best : null;
}

/** The position before a mistake. It stays up after a wrong move, and shows the move once it is found or given. */
export function drawRetry(render: RenderOptions, retry: Retry, frame: Frame): Promise<Message> {
  const { t } = render;
  const { record, index, game, mistake, attempt, gaveUp } = retry;
  const { askId, idOf } = frame;
  const answer = answerTo(retry);
  const shown = answer ? playAll(game, answer) : game;
  const content = lines(
    !answer && frame.task,
    attempt && attemptText(render, retry, attempt),
    answer &&
      gaveUp &&
      sentences(
        "💡",
        t("retry.answer", { move: moveName(render, answer) }),
        reasonText(render, record, index, mistake.lines, whyGood),
      ),
    answer && t("retry.in-game", { comment: costText(render, record.moves.charAt(index), mistake) }),
    render.textMode && answer && answer !== SWAP && describeChoice(render, game, answer),
    answer && frame.closing,
    small(
      joinWithDots(frame.label, t("review.move", { number: index + 1 }), ...unusualRules(render, record)),
    ),
  );
  const seat = seatOf(game, mistake.side);
  const figure = {
    game: shown,
    bottom: seatOf(shown, mistake.side),
    seatLine: seatLines(render, record, shown),
    houses: { idOf, idleId: askId, seat, locked: answer !== null },
    animated: false,
  };
  const controls = [
    !answer && legalMoves(game).includes(SWAP) && button(idOf(SWAP), t("button.swap"), { style: "main" }),
    frame.showMe,
    answer ? button(askId, t("button.try-again")) : button(frame.answerId, t("button.retry-answer")),
    answer !== null && button(formatId("study-game", record.id, index), t("button.analyse")),
  ];
  return withNews(render, figure, { content, rows: [controls, frame.onward] });
}

export function retryView(render: RenderOptions, retry: Retry): Promise<Message> {
  const { t } = render;
  const { record, index, mistake, mistakes, attempt, gaveUp } = retry;
  const { id } = record;
  const isAnswered = answerTo(retry) !== null;
  const played = moveName(render, record.moves.charAt(index));
  const place = mistakes.indexOf(index);
  const next = mistakes[place + 1];
  return drawRetry(render, retry, {
    task: t("retry.task", { name: playerName(render, record, mistake.side), played }),
    closing: next === undefined && t("retry.last"),
    label: t("retry.place", { number: place + 1, all: mistakes.length }),
    askId: formatId("retry", id, index),
    answerId: formatId("retry-answer", id, index),
    idOf: (move) => formatId("retry-move", id, index, move),
    showMe: attempt
      ? attempt.lines.ok && showTriedButton(render, record, index, attempt.move)
      : gaveUp && showMeButton(render, record, index, "answer"),
    onward: [
      next !== undefined &&
        button(formatId("retry", id, next), t("button.retry-next"), { style: isAnswered ? "good" : "plain" }),
      isAnswered && next === undefined && solvePuzzleButton(render),
      button(formatId("review-summary", id), t("button.review")),
    ],
  });
}
