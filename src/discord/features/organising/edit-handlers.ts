import { parseClock } from "../../../club/games/clock.js";
import { EDIT_FIELDS, type Edit, type EditField, editTournament } from "../../../club/tournaments/edits.js";
import { MAX_DESCRIPTION, MAX_NAME } from "../../../club/tournaments/limits.js";
import type { Tournament } from "../../../club/tournaments/record.js";
import { fail, type Result, succeed } from "../../../kalah/result.js";
import type { Handlers } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { formatId } from "../../interactions/custom-id.js";
import { type MessageReply, openForm, type QuestionReply, refused, say } from "../../interactions/reply.js";
import type { View } from "../../ui/message.js";
import { refusalView } from "../../ui/refusal.js";
import { escaped, isBlank, lines, plainLabel } from "../../ui/text.js";
import { startFor } from "../times/options.js";
import { plainDescription } from "../tournaments/description.js";
import { actorOf, afterChange } from "../tournaments/replies.js";
import { type Digests, digestOf, editFormView, refusedEditView } from "./edit-views.js";
import { readLength } from "./length.js";
import { whileManaged } from "./managed.js";
import { manageView } from "./views.js";

/** The field's value, or the reply that asks about it or says why it cannot be read. */
async function read(
  context: Context,
  event: Tournament,
  field: EditField,
  typed: string,
): Promise<Result<Edit, MessageReply | QuestionReply>> {
  switch (field) {
    case "start": {
      const start = isBlank(typed) ? succeed(null) : await startFor(context, typed, event);
      return start.ok ? succeed({ start: start.value }) : start;
    }
    case "clock": {
      const clock = parseClock(typed);
      return clock ? succeed({ clock }) : fail(say("notice.bad-clock", { typed: escaped(typed) }));
    }
    case "length": {
      const length = readLength(typed);
      return length === null
        ? fail(say("notice.bad-length", { typed: escaped(typed) }))
        : succeed({ length });
    }
    default: {
      const limit = field === "name" ? MAX_NAME : MAX_DESCRIPTION;
      const text = isBlank(typed)
        ? null
        : field === "name"
          ? plainLabel(typed, Infinity)
          : plainDescription(typed);
      // Discord may count an emoji as one character where we count two.
      return (text?.length ?? 0) > limit
        ? fail(say("notice.too-long", { limit }))
        : succeed({ [field]: text });
    }
  }
}

export const editHandlers = {
  edit: whileManaged((_context, tournament) => openForm((render) => editFormView(render, tournament))),

  edited: whileManaged(async (context, before, ...digests: string[]) => {
    const { club, form } = context;
    if (!form) return openForm((render) => editFormView(render, before));
    const causes = new Map<EditField, View>();
    const edit: Edit = {};
    for (const [index, field] of EDIT_FIELDS.entries()) {
      const typed = form[field];
      if (typed === undefined || digestOf(typed) === digests[index]) continue;
      const value = await read(context, before, field, typed);
      if (value.ok) Object.assign(edit, value.value);
      else if (value.error.kind === "question") return value.error;
      else causes.set(field, value.error.view);
    }
    const edited = await editTournament(club, before.id, actorOf(context), edit);
    if (!edited.ok) return refused(edited.error);
    const { tournament, changed, refusals, series } = edited.value;
    for (const field of EDIT_FIELDS) {
      const refusal = refusals[field];
      if (refusal) causes.set(field, (render) => refusalView(render, refusal));
    }
    const reply = afterChange(context, tournament, async (render) => {
      const note = render.t(changed.length > 0 ? "organise.saved" : "organise.unchanged");
      const seriesNote = series && render.t(`organise.series.${series}`);
      if (causes.size === 0) return manageView(render, tournament, lines(note, seriesNote));
      const explained = [...causes].map(async ([field, view]) => ({
        field,
        typed: form[field]?.trim() ?? "",
        cause: (await view(render)).content,
      }));
      const formId = formatId("edited", before.id, ...(digests as Digests));
      return refusedEditView(render, before.id, formId, changed, await Promise.all(explained), seriesNote);
    });
    // A saved field reopens as it is stored, since "in 2 hours" would mean another time by then.
    const retype = Object.fromEntries([...causes.keys()].map((field) => [field, form[field] ?? ""]));
    return causes.size > 0 ? { ...reply, retype } : reply;
  }),
} satisfies Partial<Handlers>;
