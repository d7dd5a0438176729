import type { Actions } from "./fields.js";

export const STUDY_ACTIONS = {} as const satisfies Actions;
