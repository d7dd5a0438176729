import type { Actions } from "./fields.js";

export const ORGANISING_ACTIONS = {
  start: ["id"],
  "call-off": ["id"],
  "call-off-sure": ["id"],
} as const satisfies Actions;
