import { DateTime } from "luxon";
import { DAY, HOUR, MINUTE } from "../../../club/club.js";
import type { StartTime, TimeProblem } from "../../../club/times/problem.js";
import { MAX_AHEAD, meaningOf } from "../../../club/times/start.js";
import type { Suggestion } from "../../interactions/command.js";
import { formatId } from "../../interactions/custom-id.js";
import { type Message, menu } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { escaped, joinWithDots, lines, timestamp } from "../../ui/text.js";

const TYPED_LENGTH = 60;

/** Counts in hours up to two days, because "in 1 day" would hide a start that was typed for the wrong day. */
function howFar({ language }: RenderOptions, ms: number): string {
  const format = new Intl.RelativeTimeFormat(language);
  if (ms < 2 * HOUR) return format.format(Math.max(1, Math.round(ms / MINUTE)), "minute");
  return ms < 2 * DAY
    ? format.format(Math.round(ms / HOUR), "hour")
    : format.format(Math.round(ms / DAY), "day");
}

/**
 * The value is an instant, so that it stays what the label said however long the choice takes. The label holds the value
 * between dots, because a phone may send the label in its place.
 */
export function startChoice(render: RenderOptions, start: StartTime, now: number): Suggestion {
  const { language } = render;
  const minute = Math.ceil(start.at / MINUTE) * MINUTE;
  const at = minute > now + MAX_AHEAD ? minute - MINUTE : minute;
  const weekday = DateTime.fromMillis(at, { zone: start.zone, locale: language }).weekdayLong;
  const value = meaningOf({ ...start, at }, language).text;
  return { name: joinWithDots(weekday, value, howFar(render, at - now)), value };
}

export function startQuestionView(
  render: RenderOptions,
  draftId: string,
  typed: string,
  { cause, meanings }: TimeProblem,
  now: number,
): Message {
  const { t } = render;
  const choices = meanings.map((meaning) => startChoice(render, meaning, now));
  const options = new Map(choices.map(({ name, value }) => [value, { label: name, value }]));
  return {
    content: t("time.which", { typed: escaped(typed, TYPED_LENGTH), cause: t(`time.cause.${cause}`) }),
    rows: [menu(formatId("draft-start", draftId), t("time.pick"), [...options.values()])],
  };
}

/** `typed` is null for a form, whose reply repeats that itself. */
export function startProblemView(
  { t }: RenderOptions,
  typed: string | null,
  { cause, meanings }: TimeProblem,
): Message {
  const why = t(`time.cause.${cause}`);
  return {
    content: lines(
      typed === null ? `${why}.` : t("time.refused", { typed: escaped(typed, TYPED_LENGTH), cause: why }),
      t(meanings.length > 0 ? "time.meanings" : "time.examples", {
        wait: t("time.example.wait"),
        day: t("time.example.day"),
        zone: t("time.example.zone"),
      }),
      ...meanings.map(({ text, at }) => `- \`${text}\` → ${timestamp(at, "f")} (${timestamp(at)})`),
    ),
  };
}
