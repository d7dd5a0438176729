import { wordTimes } from "./times.js";
import type { Channel, Message, MessageBody, Push } from "./types.js";
import type { World } from "./world.js";

// What Discord's apps are reported to do, at their worst. Issue numbers are those of discord-api-docs.

/** Suppress Notifications, in resources/message.mdx, Message Flags. */
const SILENT = 4096;
/** The reports give no distance. This many messages fill a phone's screen twice or more. */
export const FAR_UP = 20;

/**
 * The push notifications of a new message: one for each user whom it pings, or for the recipient of a DM. That of a
 * Components V2 message has no text (issue 7854).
 */
export function pushesOf(message: Message, channel: Channel | undefined, { flags = 0 }: MessageBody): Push[] {
  if (message.onlyFor || flags & SILENT) return [];
  const { id: messageId, channelId, v2, content, notified, askedBy } = message;
  const userIds = channel?.recipientId && !askedBy ? [channel.recipientId] : [...new Set(notified)];
  return userIds.map((userId) => ({ userId, channelId, messageId, text: v2 ? "" : content }));
}

/** A private reply to a click on a pinned or old message may never be shown (issues 3023, 4675 and 4818). */
export function hidesReplies(world: World, source: Message): boolean {
  return Boolean(source.pinned) || world.messagesUnder(source) >= FAR_UP;
}

/** One user's phone. */
export class Phone {
  constructor(
    private readonly world: World,
    private readonly userId: string,
  ) {}

  /** The text of each push notification so far, oldest first. */
  get pushes(): string[] {
    return this.world.pushes.filter(({ userId }) => userId === this.userId).map(({ text }) => text);
  }

  sees({ id, onlyFor, unseen }: Message): boolean {
    return this.world.messages.has(id) && (onlyFor ?? this.userId) === this.userId && !unseen;
  }

  /** A message's text with its times in words. A countdown stays as it was at the last edit (issues 6060 and 7874). */
  read({ content, editedAt }: Message): string {
    const language = this.world.users.get(this.userId)?.locale ?? "en-US";
    const words = wordTimes(content, language, editedAt);
    return content.replace(/<t:[^>]+>/g, (markup) => words[markup] ?? markup);
  }
}
