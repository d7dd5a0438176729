import type { Actions } from "./fields.js";

export const SETTING_ACTIONS = {
  settings: [],
  "set-preview": ["word"],
  "set-style": ["word"],
  "set-language": [],
  "set-rule": [],
  "set-channels": [],
  "set-puzzle": [],
  "set-threads": ["number"],
  "set-clock": [],
  "set-anywhere": ["number"],
  activity: [],
} as const satisfies Actions;
