import type { Actions } from "./fields.js";

export const STUDY_ACTIONS = {
  /** A finished game, and how many of its moves have been made. */
  "study-game": ["id", "number"],
} as const satisfies Actions;
