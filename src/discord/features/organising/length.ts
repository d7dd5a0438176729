import { DAY, HOUR, MINUTE } from "../../../club/club.js";
import { formatDuration, readDuration } from "../../../club/times/duration.js";
import { lengthProblem } from "../../../club/tournaments/limits.js";
import { formatsWith } from "../../../pairing/formats.js";
import type { Option, Suggestion } from "../../interactions/command.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { isBlank, joinWithDots } from "../../ui/text.js";
import { typedIn, warning } from "../times/suggestions.js";
import { duration } from "../tournaments/text.js";

const USUAL = [30 * MINUTE, HOUR, 90 * MINUTE, 2 * HOUR, 14 * DAY, 30 * DAY, 60 * DAY];

/** A phone may send a suggestion's label in place of its value. */
export function readLength(sent: string): number | null {
  return readDuration(typedIn(sent).replace(/^([\d.dhms ]+) · .*/, "$1"));
}

function suggestLengths(render: RenderOptions, typed: string, format: unknown): Suggestion[] {
  const read = /^\d{1,3}$/.test(typed) ? ["m", "h", "d"].map((unit) => typed + unit) : [typed];
  const lengths = isBlank(typed) ? USUAL : read.flatMap((text) => readLength(text) || []);
  if (lengths.length === 0) return [warning(typedIn(typed), render.t("organise.length-unread"))];
  const formats = formatsWith("length").filter((name) => (format ?? name) === name);
  const allowed = lengths.filter((ms) => formats.some((name) => !lengthProblem(name, ms)));
  // A typed length that the format does not allow is suggested anyway, so that sending it gets a refusal that says why.
  return (allowed.length > 0 || isBlank(typed) ? allowed : lengths).map((ms) => ({
    name: joinWithDots(formatDuration(ms), duration(render, ms)),
    value: formatDuration(ms),
  }));
}

export const LENGTH_OPTION = {
  length: {
    type: "string",
    suggest: (_context, render, typed, { format }) => suggestLengths(render, typed, format),
  },
} as const satisfies Record<string, Option>;
