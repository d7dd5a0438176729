import { type APIInteraction, InteractionType } from "discord.js";
import { ACTIONS, FIELDS } from "./actions.js";

// A component's id is its action and that action's fields, between colons: "sow:3fa9c01b77de:12:C".
// Ids stay on posted messages for good, so an action may be added but never changed.

export type Action = keyof typeof ACTIONS;
type Typed<Fields> = { -readonly [I in keyof Fields]: Fields[I] extends "number" ? number : string };
export type FieldsOf<A extends Action> = Typed<(typeof ACTIONS)[A]>;

export function formatId<A extends Action>(action: A, ...fields: FieldsOf<A> & unknown[]): string {
  return [action, ...fields].join(":");
}

/** Null for an unknown or malformed id. Ignores a suffix such as "#2", which only makes duplicates unique. */
export function parseId(id: string): { action: Action; fields: (string | number)[] } | null {
  const [action = "", ...texts] = id.replace(/#\d+$/, "").split(":");
  if (!Object.hasOwn(ACTIONS, action)) return null;
  const kinds: readonly (keyof typeof FIELDS)[] = ACTIONS[action as Action];
  if (texts.length !== kinds.length || !kinds.every((kind, index) => FIELDS[kind].test(texts[index] ?? "")))
    return null;
  return {
    action: action as Action,
    fields: texts.map((text, index) => (kinds[index] === "number" ? Number(text) : text)),
  };
}

export function isMove(interaction: APIInteraction): boolean {
  return (
    interaction.type === InteractionType.MessageComponent && /^(sow|vote):/.test(interaction.data.custom_id)
  );
}
