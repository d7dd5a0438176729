import type { Actions } from "./fields.js";

export const TOURNAMENT_ACTIONS = {
  event: ["id"],
  join: ["id"],
  withdraw: ["id"],
  "withdraw-sure": ["id"],
  table: ["id", "number"],
} as const satisfies Actions;
