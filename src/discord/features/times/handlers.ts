import { setPreferences } from "../../../club/players/preferences.js";
import { findZones } from "../../../club/times/zone-search.js";
import type { Handlers } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { formatId } from "../../interactions/custom-id.js";
import { inPlace, openForm, type Reply, sentence } from "../../interactions/reply.js";
import { lines } from "../../ui/text.js";
import { zoneFormView, zoneLine, zoneQuestionView } from "./zone-views.js";

async function answerZone(context: Context, draftId: string, typed: string): Promise<Reply> {
  const { club, person, form } = context;
  const now = club.now();
  const { exact, zones } = findZones(typed, now);
  if (!exact) {
    const asked = inPlace(context, (render) => zoneQuestionView(render, draftId, now, { typed, zones }));
    return { ...asked, retype: form };
  }
  await setPreferences(club, person, { timeZone: exact });
  return {
    kind: "carry-on",
    draftId,
    receipt: (render) => ({ content: lines(zoneLine(render, exact, now), render.t("time.posted")) }),
    lost: (render) => ({ content: lines(zoneLine(render, exact, now), render.t("time.draft-lost")) }),
  };
}

/** The answers to the questions that `startFor` asks. */
export const handlers = {
  "draft-zone": (context, draftId) => answerZone(context, draftId, context.values[0] ?? ""),

  "draft-zone-type": (context, draftId) =>
    context.form
      ? answerZone(context, draftId, context.form.zone ?? "")
      : openForm((render) => zoneFormView(render, formatId("draft-zone-type", draftId))),

  "draft-start": ({ values }, draftId) => ({
    kind: "carry-on",
    draftId,
    changes: { start: values[0] ?? "" },
    receipt: sentence("time.posted"),
    lost: sentence("time.draft-lost"),
  }),
} satisfies Partial<Handlers>;
