import type { Actions } from "./fields.js";

export const TOURNAMENT_ACTIONS = {
  event: ["id"],
  join: ["id"],
  withdraw: ["id"],
  "withdraw-sure": ["id"],
  pause: ["id"],
  here: ["id"],
  table: ["id", "number"],
  standings: ["id", "number"],
  "tie-breaks": ["id", "number"],
  pairings: ["id"],
  "pairings-of": ["id", "number", "number"],
  "pairings-own": ["id", "number"],
  crosstable: ["id", "number"],
  "event-rules": ["id"],
  events: [],
  "events-page": ["number"],
} as const satisfies Actions;
