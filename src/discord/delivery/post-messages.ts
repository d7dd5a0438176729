import { RESTJSONErrorCodes as Codes } from "discord.js";
import type { Club } from "../../club/club.js";
import type { Post } from "../../club/posts.js";
import type { Message } from "../ui/message.js";
import { CHANNEL_REFUSALS, type Channels, codeOf, isPermanent } from "./channels.js";
import type { Tokens } from "./tokens.js";
import { noteRefusal } from "./troubles.js";

/** Edits and sends a post's messages, by whichever way is open. */
export class PostMessages {
  constructor(
    private readonly parts: { readonly club: Club; readonly tokens: Tokens; readonly channels: Channels },
  ) {}

  /** By the last interaction's token, else through the channel. */
  async edit(post: Post, message: Message): Promise<"edited" | "archived" | "out-of-reach"> {
    const { club, tokens, channels } = this.parts;
    const { token, tokenExpiresAt, channelId, messageId } = post;
    if (token && (tokenExpiresAt ?? 0) > club.now() && (await tokens.edit(token, message))) return "edited";
    if (!(post.canPost || post.canEdit) || !messageId) return "out-of-reach";
    try {
      await this.orWithoutPicture(post, message, (sent) => channels.edit(channelId, messageId, sent));
      return "edited";
    } catch (error) {
      // If the message is gone or its thread is archived, a new message will do.
      if (!isPermanent(error) || CHANNEL_REFUSALS.includes(codeOf(error))) throw error;
      return codeOf(error) === Codes.InvalidActionOnArchivedThread ? "archived" : "out-of-reach";
    }
  }

  /** Returns the new message's id. */
  send(post: Post, message: Message, idempotencyKey: string): Promise<string> {
    return this.orWithoutPicture(post, message, (sent) =>
      this.parts.channels.send(post.channelId, sent, idempotencyKey),
    );
  }

  /** Where the bot may not attach files, the board goes without its picture, and the managers are told. */
  private async orWithoutPicture<T>(
    post: Post,
    message: Message,
    send: (sent: Message) => Promise<T>,
  ): Promise<T> {
    try {
      return await send(message);
    } catch (error) {
      if (!message.withoutPicture || codeOf(error) !== Codes.MissingPermissions) throw error;
      const sent = await send(message.withoutPicture);
      await noteRefusal(this.parts.club, post, "picture", error);
      return sent;
    }
  }
}
