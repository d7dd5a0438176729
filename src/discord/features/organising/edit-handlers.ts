import { parseClock } from "../../../club/games/clock.js";
import { EDIT_FIELDS, type Edit, type EditField, editTournament } from "../../../club/tournaments/edits.js";
import { MAX_DESCRIPTION, MAX_NAME } from "../../../club/tournaments/limits.js";
import type { Tournament } from "../../../club/tournaments/record.js";
import { loadTournament } from "../../../club/tournaments/record.js";
import { fail, type Result, succeed } from "../../../kalah/result.js";
import type { Handlers } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { type MessageReply, openForm, refused, sentence } from "../../interactions/reply.js";
import type { View } from "../../ui/message.js";
import { refusalView } from "../../ui/refusal.js";
import { escaped, isBlank, lines, plainLabel } from "../../ui/text.js";
import { startFor } from "../times/options.js";
import { plainDescription } from "../tournaments/description.js";
import { actorOf, afterChange } from "../tournaments/replies.js";
import { digestOf, editFormView, refusedEditView } from "./edit-views.js";
import { readLength } from "./length.js";
import { whileManaged } from "./managed.js";
import { manageView, weeklyTime } from "./views.js";

/** The field's value, or the view that says why it cannot be read. */
async function read(
  context: Context,
  event: Tournament | null,
  field: EditField,
  typed: string,
): Promise<Result<Edit, View>> {
  switch (field) {
    case "start": {
      const start = isBlank(typed) ? succeed(null) : await startFor(context, typed, event);
      return start.ok ? succeed({ start: start.value }) : fail((start.error as MessageReply).view);
    }
    case "clock": {
      const clock = parseClock(typed);
      return clock ? succeed({ clock }) : fail(sentence("notice.bad-clock", { typed: escaped(typed) }));
    }
    case "length": {
      const length = readLength(typed);
      return length === null
        ? fail(sentence("notice.bad-length", { typed: escaped(typed) }))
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
        ? fail(sentence("notice.too-long", { limit }))
        : succeed({ [field]: text });
    }
  }
}

export const editHandlers = {
  edit: whileManaged((_context, tournament) => openForm((render) => editFormView(render, tournament))),

  edited: async (context, id, ...digests) => {
    const { club, form } = context;
    const before = (await loadTournament(club.db, id)) ?? null;
    const causes = new Map<EditField, View>();
    const edit: Edit = {};
    for (const [index, field] of EDIT_FIELDS.entries()) {
      const typed = form?.[field];
      if (typed === undefined || digestOf(typed) === digests[index]) continue;
      const value = await read(context, before, field, typed);
      if (value.ok) Object.assign(edit, value.value);
      else causes.set(field, value.error);
    }
    const edited = await editTournament(club, id, actorOf(context), edit);
    if (!edited.ok) return refused(edited.error);
    const { tournament, changed, refusals, series } = edited.value;
    for (const field of EDIT_FIELDS) {
      const refusal = refusals[field];
      if (refusal) causes.set(field, (render) => refusalView(render, refusal));
    }
    return afterChange(context, tournament, async (render) => {
      const note = render.t(changed.length > 0 ? "organise.saved" : "organise.unchanged");
      const seriesNote = series && render.t(`organise.series.${series}`, weeklyTime(render, tournament));
      if (causes.size === 0) return manageView(render, tournament, lines(note, seriesNote));
      const explained = [...causes].map(async ([field, view]) => ({
        field,
        typed: form?.[field]?.trim() ?? "",
        cause: (await view(render)).content,
      }));
      return refusedEditView(render, id, changed, await Promise.all(explained), seriesNote);
    });
  },
} satisfies Partial<Handlers>;
