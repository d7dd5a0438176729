import { MINUTE } from "../../../club/club.js";
import { preferencesOf } from "../../../club/players/preferences.js";
import type { StartTime, TimeProblem } from "../../../club/times/problem.js";
import { formatStart, MAX_AHEAD, type Reader, readStart, readStartIn } from "../../../club/times/start.js";
import type { Tournament } from "../../../club/tournaments/record.js";
import { languageFor } from "../../../i18n/translate.js";
import { fail, type Result } from "../../../kalah/result.js";
import type { Option, Suggestion } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { privately, type Reply } from "../../interactions/reply.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { isBlank, joinWithDots } from "../../ui/text.js";
import { typedIn, warning } from "./suggestions.js";
import { startProblemView, startTimeLabel } from "./views.js";

async function readerOf({ club, person, locale }: Context): Promise<Reader> {
  const { language, timeZone } = await preferencesOf(club, person.id);
  return { now: club.now(), zone: timeZone, language: languageFor(language, locale) };
}

/** The text to read, where a phone has sent a suggestion's label in place of its value. */
function withoutLabel(sent: string): string {
  return /· (\d{4}-\d\d-\d\d \d\d:\d\d[^·]*)(?:·[^·]*)?$/.exec(sent)?.[1] ?? typedIn(sent);
}

const EXAMPLES = ["+15m", "+1h", "20:00"];

function startsIn(result: Result<StartTime, TimeProblem>): readonly StartTime[] {
  return result.ok ? [result.value] : result.error.meanings;
}

/** Whether the text would mean something else to a person in another zone. */
function dependsOnZone(text: string, reader: Reader): boolean {
  const [here, elsewhere] = ["UTC", "UTC-12"].map((zone) =>
    startsIn(readStart(text, { ...reader, zone })).map(({ at }) => at),
  );
  return String(here) !== String(elsewhere);
}

/** The value is an instant, so that it stays what the label said however long the command takes to finish. */
function offer(render: RenderOptions, { at: exact, zone }: StartTime, now: number): Suggestion {
  const minute = Math.ceil(exact / MINUTE) * MINUTE;
  const at = minute > now + MAX_AHEAD ? minute - MINUTE : minute;
  return { name: startTimeLabel(render, { at, zone }, now), value: formatStart(at, zone) };
}

function suggestStarts(render: RenderOptions, typed: string, reader: Reader): Suggestion[] {
  const { t } = render;
  const texts = isBlank(typed) ? EXAMPLES : [typed];
  const results = texts.map((text) => readStart(text, reader));
  const suggestions = [
    ...results.flatMap((result) => (result.ok ? [] : warning(typed, t(`time.cause.${result.error.cause}`)))),
    ...results.flatMap(startsIn).map((start) => offer(render, start, reader.now)),
  ];
  const [first] = suggestions;
  if (!first || reader.zone !== null || !texts.some((text) => dependsOnZone(text, reader)))
    return suggestions;
  // The note is itself a suggestion that can be picked. It then has the first one's value, or stays a warning.
  const note = t("time.utc-assumed");
  const { value } = first;
  return [...suggestions, results[0]?.ok ? { name: joinWithDots(note, value), value } : warning(typed, note)];
}

export const START_OPTION = {
  start: {
    type: "string",
    suggest: async (context, render, typed) =>
      suggestStarts(render, withoutLabel(typed), await readerOf(context)),
  },
} as const satisfies Record<string, Option>;

/** The start that the person means, or else the reply that says why it cannot be told. */
export async function startFor(
  context: Context,
  typed: string,
  event: Tournament | null = null,
): Promise<Result<StartTime, Reply>> {
  const reader = { ...(await readerOf(context)), movedFrom: event?.startsAt };
  // The form shows UTC for a start that was stored without a zone.
  const zone = event?.timeZone ?? (event?.startsAt ? "UTC" : null);
  const text = withoutLabel(typed);
  const result = zone === null ? readStart(text, reader) : readStartIn(zone, text, reader);
  if (result.ok) return result;
  const hasZone = reader.zone !== null || (zone ?? "UTC") !== "UTC";
  return fail(privately((render) => startProblemView(render, text, result.error, hasZone)));
}
