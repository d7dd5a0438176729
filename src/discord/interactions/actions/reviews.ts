import type { Actions } from "./fields.js";

export const REVIEW_ACTIONS = {
  review: ["id"],
  "review-refresh": ["id"],
  /** A mistake, by how many moves were made before it. */
  retry: ["id", "number"],
  "retry-move": ["id", "number", "move"],
  "retry-answer": ["id", "number"],
  replay: ["id", "number"],
  export: ["id"],
  animation: ["id"],
  "animation-share": ["id"],
} as const satisfies Actions;
