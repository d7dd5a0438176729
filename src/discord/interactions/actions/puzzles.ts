import type { Actions } from "./fields.js";

export const PUZZLE_ACTIONS = {
  puzzle: ["id"],
  "puzzle-next": [],
  "puzzle-aside": [],
  "puzzle-daily": [],
  /** A finished puzzle, and how many moves of its solution have been made. */
  solution: ["id", "number"],
  solve: ["id", "number", "move"],
} as const satisfies Actions;
