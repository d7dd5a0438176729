import { type Daily, type DailyAttempt, hasResult, missesHere, TRIES } from "../../../club/daily/attempts.js";
import type { Attempt } from "../../../club/puzzles/attempts.js";
import { puzzleGame } from "../../../club/puzzles/collection.js";
import { numberOf } from "../../../club/puzzles/schedule.js";
import { formatId } from "../../interactions/custom-id.js";
import { houseButtons } from "../../ui/house-buttons.js";
import { button, type Message, type Row } from "../../ui/message.js";
import { boldName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, signed, small, timestamp } from "../../ui/text.js";
import { dailyButton } from "../puzzles/parts.js";
import { type SolutionId, type SolutionPlace, solutionMessage } from "../puzzles/solution-view.js";
import { answerParts, puzzleView, questionText } from "../puzzles/views.js";
import { streakButton, streakLine } from "../streaks/parts.js";
import { dailyTitle, withSquares } from "./parts.js";

function solutionIdOf({ day }: Daily): SolutionId {
  return (...place) => formatId("daily-show", day, ...place);
}

function onwardButton(render: RenderOptions, { nextAt }: Daily): Row[number] {
  return nextAt === null
    ? dailyButton(render)
    : button(formatId("puzzle-next"), render.t("button.daily-more"));
}

function resultLine(render: RenderOptions, { state, misses }: DailyAttempt): string {
  const solved = state === "solved";
  const words = !solved ? "daily.missed" : misses.length > 0 ? "daily.solved" : "daily.solved-first";
  return withSquares(render, misses.length, solved, render.t(words, { tries: misses.length + 1 }));
}

function openMessage(render: RenderOptions, daily: Daily): Message {
  const { t } = render;
  const { day, puzzle, step, misses } = daily;
  const wrong = missesHere(daily);
  const left = t("daily.tries-left", { count: TRIES - misses.length });
  const move = wrong.at(-1);
  return {
    content: lines(
      `### ${dailyTitle(render, day)}`,
      questionText(render, { ...daily, mistake: move }),
      withSquares(render, misses.length, false, left),
    ),
    rows: houseButtons(puzzleGame(puzzle, step), {
      idOf: (move) => formatId("daily-move", day, step, misses.length, move),
      ruledOut: wrong,
    }),
  };
}

export function dailyView(render: RenderOptions, daily: Daily): Message {
  const { t } = render;
  const { day, streak, ratingChange, nextAt } = daily;
  if (!streak) return openMessage(render, daily);
  const mistake = missesHere(daily).at(-1);
  const { text, showMe } = answerParts(render, { ...daily, mistake }, solutionIdOf(daily));
  const rating =
    ratingChange === null
      ? t("puzzle.repeat")
      : t(daily.misses.length > 0 ? "daily.rating-first" : "daily.rating", { change: signed(ratingChange) });
  return {
    content: lines(
      `### ${dailyTitle(render, day)}`,
      hasResult(daily) && `**${resultLine(render, daily)}**`,
      text,
      streakLine(render, streak),
      nextAt !== null && t("daily.next", { time: timestamp(nextAt) }),
      hasResult(daily) && small(rating),
    ),
    rows: [
      [
        hasResult(daily) && button(formatId("daily-share", day), t("button.daily-share"), { style: "good" }),
        showMe,
      ],
      [onwardButton(render, daily), streakButton(render)],
    ],
  };
}

export function dailySolutionView(render: RenderOptions, daily: Daily, place: SolutionPlace): Message {
  const back = button(formatId("daily", daily.day), render.t("button.daily-back"));
  return solutionMessage(render, daily, place, {
    idOf: solutionIdOf(daily),
    row: [back, onwardButton(render, daily)],
  });
}

/** For somebody who asks for the solution of a puzzle that they could still solve. */
export function stillOpenView({ t }: RenderOptions, day: number): Message {
  return {
    content: t("daily.still-open", { number: numberOf(day) }),
    rows: [
      [
        button(formatId("daily", day), t("button.solve"), { style: "good" }),
        button(formatId("daily-solution-sure", day), t("button.daily-reveal")),
      ],
    ],
  };
}

/** A daily puzzle that no longer counts, as an ordinary one. */
export function pastDailyView(render: RenderOptions, day: number, attempt: Attempt): Message {
  const message = puzzleView(render, attempt);
  return { ...message, content: lines(render.t("daily.over", { number: numberOf(day) }), message.content) };
}

export function sharedResultView(
  render: RenderOptions,
  attempt: DailyAttempt,
  name: string,
  streak: number,
): Message {
  const { t } = render;
  return {
    content: lines(
      joinWithDots(`🧩 ${boldName(render, name)}`, dailyTitle(render, attempt.day)),
      joinWithDots(resultLine(render, attempt), streak > 1 && `🔥 ${t("daily.days", { count: streak })}`),
    ),
    rows: [[button(formatId("daily", attempt.day), t("button.daily-try"))]],
    silent: true,
  };
}
