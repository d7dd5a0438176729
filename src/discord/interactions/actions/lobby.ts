import type { Actions } from "./fields.js";

export const LOBBY_ACTIONS = { lobby: [], "lobby-post": [] } as const satisfies Actions;
