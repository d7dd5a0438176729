import { preferencesOf } from "../../../club/players/preferences.js";
import type { StartTime } from "../../../club/times/problem.js";
import { type Reader, readStart, readStartIn } from "../../../club/times/start.js";
import type { Tournament } from "../../../club/tournaments/record.js";
import { languageFor } from "../../../i18n/translate.js";
import { fail, type Result } from "../../../kalah/result.js";
import type { Option, Suggestion } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { askFirst, type MessageReply, privately, type QuestionReply } from "../../interactions/reply.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { isBlank } from "../../ui/text.js";
import { typedIn, warning } from "./suggestions.js";
import { startChoice, startProblemView, startQuestionView } from "./views.js";
import { zoneQuestionView } from "./zone-views.js";

async function readerOf({ club, person, locale }: Context): Promise<Reader> {
  const { language, timeZone } = await preferencesOf(club, person.id);
  return { now: club.now(), zone: timeZone, language: languageFor(language, locale) };
}

/** The text to read, where a phone has sent a suggestion's label in place of its value. */
function withoutLabel(sent: string): string {
  return /· (\d{4}-\d\d-\d\d \d\d:\d\d[^·]*)(?:·[^·]*)?$/.exec(sent)?.[1] ?? typedIn(sent);
}

const EXAMPLES = ["+15m", "+1h", "20:00"];

function suggestStarts(render: RenderOptions, typed: string, reader: Reader): Suggestion[] {
  return (isBlank(typed) ? EXAMPLES : [typed]).flatMap((text) => {
    const result = readStart(text, reader);
    if (result.ok) return startChoice(render, result.value, reader.now);
    const { cause, meanings } = result.error;
    const choices = meanings.map((meaning) => startChoice(render, meaning, reader.now));
    return [warning(text, render.t(`time.cause.${cause}`)), ...choices];
  });
}

export const START_OPTION = {
  start: {
    type: "string",
    suggest: async (context, render, typed) =>
      suggestStarts(render, withoutLabel(typed), await readerOf(context)),
  },
} as const satisfies Record<string, Option>;

/** The start that the person means, or else the reply that asks for what is missing or says what is wrong. */
export async function startFor(
  context: Context,
  typed: string,
  event: Tournament | null = null,
): Promise<Result<StartTime, MessageReply | QuestionReply>> {
  const reader = { ...(await readerOf(context)), movedFrom: event?.startsAt };
  const text = withoutLabel(typed);
  const own = readStart(text, reader);
  // An organiser who has no zone named the event's, but anybody else may live elsewhere.
  const isStranger = event?.organiserId !== context.person.id && !own.ok && own.error.cause === "no-zone";
  const result = event?.timeZone && !isStranger ? readStartIn(event.timeZone, text, reader) : own;
  if (result.ok) return result;
  const problem = result.error;
  if (problem.cause === "no-zone")
    return fail(askFirst((render, draftId) => zoneQuestionView(render, draftId, reader.now)));
  // The edit form reopens, whereas a command would have to be typed again in full.
  if (!event && problem.meanings.length > 0)
    return fail(askFirst((render, draftId) => startQuestionView(render, draftId, text, problem, reader.now)));
  return fail(privately((render) => startProblemView(render, event ? null : text, problem)));
}
