import type { Actions } from "./fields.js";

export const RATING_ACTIONS = {
  ladder: ["word", "word", "number", "number"],
  "ladder-listed": ["word", "number", "number"],
  "season-table": ["number"],
  "mod-end": [],
  "mod-end-sure": ["id"],
  "mod-void": [],
  "mod-void-sure": ["id"],
  "mod-void-all": ["user"],
  "mod-void-all-sure": ["user"],
  "mod-bar": ["user", "number"],
  "mod-season": ["number"],
  "mod-season-sure": ["number"],
} as const satisfies Actions;
