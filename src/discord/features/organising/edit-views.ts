import { createHash } from "node:crypto";
import { formatClock } from "../../../club/games/clock.js";
import { formatDuration } from "../../../club/times/duration.js";
import { formatStart } from "../../../club/times/start.js";
import { EDIT_FIELDS, type EditField } from "../../../club/tournaments/edits.js";
import { MAX_DESCRIPTION, MAX_NAME } from "../../../club/tournaments/limits.js";
import type { Tournament } from "../../../club/tournaments/record.js";
import { formatId } from "../../interactions/custom-id.js";
import type { Form, Input } from "../../ui/form.js";
import { button, MAX_CONTENT, type Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { escaped, lines } from "../../ui/text.js";

const MAX_TYPED = 100;

/** One for each of `EDIT_FIELDS`. */
export type Digests = [string, string, string, string, string];

/** The form's id has a digest of what each field opened with, which tells an untouched field from a changed one. */
export function digestOf(text: string): string {
  return createHash("sha1").update(text.trim()).digest("hex").slice(0, 12);
}

function textsOf(tournament: Tournament): Record<EditField, string> {
  const { name, startsAt, timeZone, lengthMs, description } = tournament;
  return {
    name: name ?? "",
    start: startsAt === null ? "" : formatStart(startsAt, timeZone ?? "UTC"),
    clock: formatClock(tournament),
    length: lengthMs === null ? "" : formatDuration(lengthMs),
    description: description ?? "",
  };
}

export function editFormView({ t }: RenderOptions, tournament: Tournament): Form {
  const texts = textsOf(tournament);
  const open = tournament.state === "open";
  const input = (name: EditField, more: Partial<Input> = {}): Input => ({
    ...{ name, label: t(`organise.field.${name}`), value: texts[name], maxLength: MAX_TYPED },
    ...more,
  });
  const examples = { wait: t("time.example.wait"), day: t("time.example.day") };
  const digests = EDIT_FIELDS.map((field) => digestOf(texts[field])) as Digests;
  return {
    id: formatId("edited", tournament.id, ...digests),
    title: t("organise.edit"),
    inputs: [
      input("name", { maxLength: MAX_NAME, optional: true }),
      open && input("start", { optional: true, description: t("organise.hint.start", examples) }),
      open && input("clock", { description: t("organise.hint.clock") }),
      open && tournament.lengthMs !== null && input("length"),
      input("description", { maxLength: MAX_DESCRIPTION, optional: true, paragraph: true }),
    ],
  };
}

interface RefusedField {
  readonly field: EditField;
  readonly typed: string;
  readonly cause: string;
}

/** Repeats what was refused. Its Edit has the id of the refused form, and so reopens that with what was typed. */
export function refusedEditView(
  { t }: RenderOptions,
  id: string,
  formId: string,
  saved: readonly EditField[],
  refusals: readonly RefusedField[],
  seriesNote: string | null = null,
): Message {
  const labelOf = (field: EditField): string => t(`organise.field.${field}`);
  const parts = [
    ...(saved.length > 0 ? [t("organise.saved.fields", { fields: saved.map(labelOf).join(", ") })] : []),
    ...(seriesNote ? [seriesNote] : []),
    // The start's cause can be a long list of meanings, so it is last, and is what gets cut.
    ...refusals
      .toSorted((a, b) => Number(a.field === "start") - Number(b.field === "start"))
      .flatMap(({ field, typed, cause }) => [
        t("organise.not-saved", {
          field: labelOf(field),
          typed: typed ? escaped(typed, MAX_DESCRIPTION + MAX_TYPED) : "–",
        }),
        ...cause.split("\n"),
      ]),
  ];
  while (lines(...parts).length > MAX_CONTENT) parts.pop();
  return {
    content: lines(...parts),
    rows: [
      [
        button(formId, t("button.manage.edit"), { style: "main" }),
        button(formatId("manage", id), t("button.previous")),
      ],
    ],
  };
}
