import type { Actions } from "./fields.js";

export const LOBBY_ACTIONS = {} as const satisfies Actions;
