// A lobby that other messages have buried is posted again under them, in place of the old one.

import { type Club, HOUR, MINUTE } from "../club.js";
import type { KeptMessage } from "../messages/messages.js";
import { askToPost, type LobbyOptions, loadLobbies } from "./lobbies.js";

/**
 * How old a lobby must be to come down, after a tap on it or a command in its channel. Discord tells the bot only
 * whether there is a newer message, and not how many, so these times are what keeps the lobby from spamming.
 */
export const LOBBY_REST = { tap: 2 * MINUTE, command: 6 * HOUR };

/** The server's lobby, if it is posted in this channel, works, and is not being replaced already. */
export async function lobbyAtRest(
  { db }: Club,
  serverId: string,
  channelId: string,
): Promise<(KeptMessage & { readonly messageId: string }) | null> {
  const [lobby, ...others] = (await loadLobbies(db, serverId)).filter(
    ({ messageId, refused }) => messageId !== null || !refused,
  );
  if (!lobby?.messageId || others.length > 0 || lobby.channelId !== channelId || lobby.failures > 0)
    return null;
  return { ...lobby, messageId: lobby.messageId };
}

/** Asks for a copy of the lobby at the bottom of its channel, and returns the id of that kept message. */
export function lowerLobby(club: Club, serverId: string, lobby: KeptMessage): Promise<string> {
  const options = { ...(lobby.options as LobbyOptions), lowered: true };
  return askToPost(club, serverId, lobby.channelId, options, `under ${lobby.messageId}`);
}
