import { RESTJSONErrorCodes as Codes, DiscordAPIError } from "discord.js";
import type { Message } from "../ui/message.js";
import { isPermanent } from "./channels.js";

/** The statuses of a body that Discord finds invalid or too large. */
const BAD_BODY = [400, 413];
const NOT_ABOUT_THE_BODY: readonly unknown[] = [
  Codes.InvalidActionOnArchivedThread,
  Codes.InteractionHasAlreadyBeenAcknowledged,
];

function mayBeThePicture(error: unknown): error is DiscordAPIError {
  if (!(error instanceof DiscordAPIError) || !isPermanent(error)) return false;
  if (error.code === Codes.MissingPermissions) return true;
  return BAD_BODY.includes(error.status) && !NOT_ABOUT_THE_BODY.includes(error.code);
}

/** Sends a message, or if Discord refuses its picture, the one without. `onRefused` runs once that has been taken. */
export async function orWithoutPicture<T>(
  message: Message,
  send: (sent: Message) => Promise<T>,
  onRefused?: (error: DiscordAPIError) => Promise<unknown>,
): Promise<T> {
  try {
    return await send(message);
  } catch (error) {
    if (!message.withoutPicture || !mayBeThePicture(error)) throw error;
    const sent = await send(message.withoutPicture);
    await onRefused?.(error);
    return sent;
  }
}
