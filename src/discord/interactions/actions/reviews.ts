import type { Actions } from "./fields.js";

export const REVIEW_ACTIONS = {
  review: ["id"],
  replay: ["id", "number"],
  export: ["id"],
  animation: ["id"],
  "animation-share": ["id"],
} as const satisfies Actions;
