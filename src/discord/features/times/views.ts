import { DateTime } from "luxon";
import { DAY, HOUR, MINUTE } from "../../../club/club.js";
import type { StartTime, TimeProblem } from "../../../club/times/problem.js";
import { formatStart } from "../../../club/times/start.js";
import type { Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { escaped, joinWithDots, lines, small, timestamp } from "../../ui/text.js";

const TYPED_LENGTH = 60;

/** Counts in hours up to two days, because "in 1 day" would hide a start that was typed for the wrong day. */
function howFar({ language }: RenderOptions, ms: number): string {
  const format = new Intl.RelativeTimeFormat(language);
  if (ms < 2 * HOUR) return format.format(Math.max(1, Math.round(ms / MINUTE)), "minute");
  return ms < 2 * DAY
    ? format.format(Math.round(ms / HOUR), "hour")
    : format.format(Math.round(ms / DAY), "day");
}

/** Holds the start's exact text between dots, because a phone may send this label in place of its value. */
export function startTimeLabel(render: RenderOptions, { at, zone }: StartTime, now: number): string {
  const weekday = DateTime.fromMillis(at, { zone, locale: render.language }).weekdayLong;
  return joinWithDots(weekday, formatStart(at, zone), howFar(render, at - now));
}

export function startProblemView(
  { t }: RenderOptions,
  typed: string,
  { cause, meanings }: TimeProblem,
  hasZone: boolean,
): Message {
  return {
    content: lines(
      t("time.refused", { typed: escaped(typed, TYPED_LENGTH), cause: t(`time.cause.${cause}`) }),
      t(meanings.length > 0 ? "time.meanings" : "time.examples", {
        wait: t("time.example.wait"),
        day: t("time.example.day"),
        zone: t("time.example.zone"),
      }),
      ...meanings.map(({ text, at }) => `- \`${text}\` → ${timestamp(at, "f")} (${timestamp(at)})`),
      !hasZone && small(t("time.no-zone")),
    ),
  };
}
