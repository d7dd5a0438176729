import type { Actions } from "./fields.js";

export const ORGANISING_ACTIONS = {
  start: ["id"],
  "start-sure": ["id"],
  manage: ["id"],
  edit: ["id"],
  /** The tournament, and a digest of what each of the form's five fields opened with. */
  edited: ["id", "id", "id", "id", "id", "id"],
  /** 1 for on, 0 for off. */
  weekly: ["id", "number"],
  entrants: ["id", "number"],
  remove: ["id"],
  "remove-sure": ["id", "user"],
  "call-off": ["id"],
  "call-off-all": ["id"],
  "call-off-sure": ["id"],
} as const satisfies Actions;
