import { type APIInteraction, InteractionType, SnowflakeUtil } from "discord.js";
import { LOBBY_REST, lobbyAtRest, lowerLobby } from "../../club/lobby/buried.js";
import type { LobbyOptions } from "../../club/lobby/lobbies.js";
import { changeMessage } from "../../club/messages/messages.js";
import type { Publisher } from "../delivery/publisher.js";
import { type Context, lastMessageIdOf } from "./context.js";
import { isMove } from "./custom-id.js";

/** Whether a message has newer ones under it, and was posted at least `restMs` before the interaction. */
function isBuried(interaction: APIInteraction, messageId: string, restMs: number): boolean {
  const ageMs = SnowflakeUtil.timestampFrom(interaction.id) - SnowflakeUtil.timestampFrom(messageId);
  return BigInt(lastMessageIdOf(interaction) ?? 0) > BigInt(messageId) && ageMs >= restMs;
}

/**
 * Brings a buried lobby down its channel. Call it before the reply, so that the reply lands under the new lobby.
 * Discord may never show a private reply to a tap on a pinned or old message, so the tapped lobby becomes a link to the
 * new one, which the person does see.
 */
export async function lowerBuriedLobby(
  publisher: Publisher,
  interaction: APIInteraction,
  { club, place, message }: Context,
): Promise<void> {
  const { serverId, channelId, hasSendPermission } = place;
  if (serverId === null || !hasSendPermission) return;
  const isCommand = interaction.type === InteractionType.ApplicationCommand;
  const isTapFarUp =
    message?.isPrivate === false &&
    !isMove(interaction) &&
    (interaction.message?.pinned || isBuried(interaction, message.id, LOBBY_REST.tap));
  const lobby = (isCommand || isTapFarUp) && (await lobbyAtRest(club, serverId, channelId));
  if (!lobby) return;
  if (isCommand) {
    // Nobody chose the channel of a welcome, so only a tap moves it.
    if (
      (lobby.options as LobbyOptions).welcome ||
      !isBuried(interaction, lobby.messageId, LOBBY_REST.command)
    )
      return;
    // A lobby that a manager has deleted must stay down, and only an edit finds that out.
    await changeMessage(club.db, lobby.id, { shown: null });
    await publisher.redraw(lobby.id);
    if ((await lobbyAtRest(club, serverId, channelId))?.id !== lobby.id) return;
  } else if (lobby.messageId !== message?.id) return;
  await publisher.redraw(await lowerLobby(club, serverId, lobby));
  publisher.hurry(lobby.subject);
}
