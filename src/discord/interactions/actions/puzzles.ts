import type { Actions } from "./fields.js";

export const PUZZLE_ACTIONS = {
  puzzle: ["id"],
  "puzzle-next": [],
  "puzzle-aside": [],
  "puzzle-daily": [],
  solve: ["id", "number", "move"],
} as const satisfies Actions;
