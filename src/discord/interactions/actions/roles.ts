import type { Actions } from "./fields.js";

export const ROLE_ACTIONS = {
  roles: [],
  "seek-role": [],
} as const satisfies Actions;
