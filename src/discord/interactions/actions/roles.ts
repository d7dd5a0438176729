import type { Actions } from "./fields.js";

export const ROLE_ACTIONS = {
  roles: [],
  "role-slot": [],
  // What the role is for, and for a band its floor.
  "role-set": ["word", "number"],
  "seek-role": [],
} as const satisfies Actions;
