import type { Actions } from "./fields.js";

export const STUDY_ACTIONS = {
  /** A finished game, and how many of its moves have been made. */
  "study-game": ["id", "number"],
  study: ["study"],
  "study-deep": ["study"],
  "study-grey": [],
  "study-rule": ["study"],
  "study-type": ["study"],
  "study-share": ["study"],
  "study-post": ["study"],
  "study-play": ["study"],
  /** The person takes the study's bottom seat, against this level. Zero is the lowest that they have not beaten. */
  "study-start": ["study", "number"],
} as const satisfies Actions;
