// A component's id is its action and that action's fields, between colons: "sow:3fa9c01b77de:12:C".
// Ids stay on posted messages for good, so an action may be added but never changed.

const FIELDS = {
  id: /^[0-9a-f]{12}$/,
  user: /^\d{1,20}$/,
  number: /^\d{1,6}$/,
  move: /^[A-Fa-f*]$/,
  word: /^[a-z-]{1,20}$/,
};

const ACTIONS = {
  accept: ["id"],
  decline: ["id"],
  cancel: ["id"],
  rematch: ["id"],
  sow: ["id", "number", "move"],
  "sow-sure": ["id", "number", "move"],
  takeback: ["id", "number"],
  "takeback-accept": ["id", "number"],
  house: ["id"],
  own: ["id"],
  turn: ["id", "number"],
  "turn-step": ["id", "number", "number"],
  draw: ["id", "number"],
  "draw-accept": ["id", "number"],
  abort: ["id"],
  resign: ["id"],
  "resign-sure": ["id"],
  "never-mind": [],
  terms: ["id"],
  refresh: ["id"],
  show: ["id"],
  games: ["number"],
  computer: [],
  hint: ["id", "number"],
  "hint-sure": ["id", "number"],
  undo: ["id", "number"],
  "undo-sure": ["id", "number"],
  ladder: ["word", "word", "number", "number"],
  history: ["user", "number"],
  review: ["id"],
  replay: ["id", "number"],
  export: ["id"],
  animation: ["id"],
  "animation-share": ["id"],
  lesson: ["number"],
  "lesson-sow": ["number", "move"],
  preferences: [],
  "pref-language": [],
  "pref-alerts": [],
  "pref-text": ["number"],
  "pref-listed": ["number"],
  "pref-confirm": ["number"],
  "pref-preview": ["word"],
  "pref-style": ["word"],
  "pref-block": [],
  block: ["user", "number"],
  "data-export": [],
  "data-delete": [],
  "data-delete-sure": [],
  settings: [],
  "set-preview": ["word"],
  "set-style": ["word"],
  "set-language": [],
  "set-rule": [],
  "set-channels": [],
  "set-puzzle": [],
  "set-threads": ["number"],
  event: ["id"],
  join: ["id"],
  withdraw: ["id"],
  "withdraw-sure": ["id"],
  start: ["id"],
  "call-off": ["id"],
  "call-off-sure": ["id"],
  table: ["id", "number"],
  puzzle: ["id"],
  "puzzle-next": [],
  "puzzle-daily": [],
  solve: ["id", "number", "move"],
  "mod-end": [],
  "mod-end-sure": ["id"],
  "mod-void": [],
  "mod-void-sure": ["id"],
  "mod-void-all": ["user"],
  "mod-void-all-sure": ["user"],
  "mod-bar": ["user", "number"],
  "mod-season": ["number"],
  "mod-season-sure": ["number"],
} as const satisfies Record<string, readonly (keyof typeof FIELDS)[]>;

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
