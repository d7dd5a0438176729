import { MINUTE } from "../../../club/club.js";
import { preferencesOf } from "../../../club/players/preferences.js";
import { formatStart, MAX_AHEAD, type Reader, readStart, type Start } from "../../../club/times/start.js";
import { takeZone } from "../../../club/times/typed-zone.js";
import { readWait } from "../../../club/times/wait.js";
import { fold } from "../../../club/times/words.js";
import { languageFor } from "../../../i18n/translate.js";
import { fail, type Result } from "../../../kalah/result.js";
import type { Option, Suggestion } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { privately, type Reply } from "../../interactions/reply.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { isBlank, joinWithDots } from "../../ui/text.js";
import { typedIn, warning } from "./suggestions.js";
import { startLabel, startProblemView } from "./views.js";

async function readerOf({ club, person, locale }: Context): Promise<Reader> {
  const { language, timeZone } = await preferencesOf(club, person.id);
  return { now: club.now(), zone: timeZone, language: languageFor(language, locale) };
}

/** The text to read, where a phone has sent a suggestion's label in place of its value. */
function withoutLabel(sent: string): string {
  return /· (\d{4}-\d\d-\d\d \d\d:\d\d[^·]*)(?:·[^·]*)?$/.exec(sent)?.[1] ?? typedIn(sent);
}

function suggestStarts(render: RenderOptions, typed: string, reader: Reader): Suggestion[] {
  const { t } = render;
  const { now } = reader;
  const offer = (start: Start): Suggestion => {
    // The value is an instant, so that it stays what the label said however long the command takes to finish.
    const minute = Math.ceil(start.at / MINUTE) * MINUTE;
    const at = minute > now + MAX_AHEAD ? minute - MINUTE : minute;
    return { name: startLabel(render, { ...start, at }, now), value: formatStart(at, start.zone) };
  };
  const texts = isBlank(typed) ? ["+15m", "+1h", "20:00"] : [typed];
  const results = texts.map((text) => readStart(text, reader));
  const warnings = results.flatMap((result) =>
    result.ok ? [] : warning(typed, t(`time.cause.${result.error.cause}`)),
  );
  const offers = results
    .flatMap((result): readonly Start[] => (result.ok ? [result.value] : result.error.meanings))
    .map(offer);

  const text = fold(typed);
  const [last] = offers.slice(-1);
  const isWait = warnings.length === 0 && readWait(text) !== null && !/\dh\d\d$/.test(text);
  const assumedUtc = reader.zone === null && !takeZone(text).zones && !isWait && !text.startsWith("<t:");
  if (!assumedUtc || !last) return [...warnings, ...offers];
  // Picking the note must not settle a doubt, so then it stands for the text as typed.
  const note = t("time.utc-assumed");
  return [
    ...warnings,
    ...offers,
    warnings.length > 0 ? warning(typed, note) : { name: joinWithDots(note, last.value), value: last.value },
  ];
}

export const START_OPTION = {
  start: {
    type: "string",
    suggest: async (context, render, typed) =>
      suggestStarts(render, withoutLabel(typed), await readerOf(context)),
  },
} as const satisfies Record<string, Option>;

/** The start that the person means, or else the reply that says why it cannot be told. */
export async function startFor(context: Context, typed: string): Promise<Result<Start, Reply>> {
  const reader = await readerOf(context);
  const text = withoutLabel(typed);
  const result = readStart(text, reader);
  if (result.ok) return result;
  return fail(privately((render) => startProblemView(render, text, result.error, reader.zone !== null)));
}
