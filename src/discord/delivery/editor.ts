import { RESTJSONErrorCodes as Codes } from "discord.js";
import type { Club } from "../../club/club.js";
import type { Missing } from "../../club/games/lost-boards.js";
import { changeMessage, type KeptMessage, usableToken } from "../../club/messages/messages.js";
import { POSTING } from "../../club/messages/outcomes.js";
import { isRemovedFrom } from "../../club/servers/servers.js";
import { MINUTE } from "../../pairing/clock.js";
import type { Message } from "../ui/message.js";
import { CHANNEL_REFUSALS, type Channels, codeOf, isPermanent } from "./channels.js";
import { orWithoutPicture } from "./pictures.js";
import type { Miss } from "./redraw.js";
import type { Tokens } from "./tokens.js";
import { noteRefusal } from "./troubles.js";

const MISSING: ReadonlyMap<unknown, Missing> = new Map([
  [Codes.UnknownMessage, "message"],
  [Codes.UnknownChannel, "channel"],
  [Codes.CannotSendMessagesInNonTextChannel, "forum"],
]);
/** The codes of a message that can never be edited again. The last occurs when a backup is restored for another bot. */
const GONE: readonly unknown[] = [...MISSING.keys(), Codes.CannotEditMessageAuthoredByAnotherUser];
/** How long the bot posts nothing in a channel that refused a post, because refusals count towards a ban of the bot. */
const AFTER_REFUSAL = MINUTE;

export function missOf(error: unknown): Miss {
  if (!isPermanent(error)) return "failed";
  return GONE.includes(codeOf(error)) ? "gone" : "refused";
}

/** Undefined unless the error comes of somebody deleting a message or a channel. */
export function whatIsMissing(error: unknown): Missing | undefined {
  return MISSING.get(codeOf(error));
}

/** The id of the Discord message that now has the content, or why no request could be made. */
type Placed =
  | { readonly messageId: string | null; readonly oldIsGone?: boolean }
  | "out-of-reach"
  | "bot-removed"
  | "channel-resting";

interface Placing {
  /** What to post if there is no message to edit. */
  readonly replacement: Message | null;
  /** If this is false, a deleted message is an error, although there is a replacement. */
  readonly replacesDeleted: boolean;
  readonly expiring: boolean;
}

/** Gets content into a kept message by whichever way is open: its token, an edit in the channel, or a new post. */
export class Editor {
  private readonly refusedAt = new Map<string, number>();

  constructor(
    private readonly parts: { readonly club: Club; readonly tokens: Tokens; readonly channels: Channels },
  ) {}

  /** If the last way that is tried fails, Discord's error is thrown. */
  async place(
    kept: KeptMessage,
    message: Message,
    { replacement, replacesDeleted, expiring }: Placing,
  ): Promise<Placed> {
    const { club, tokens, channels } = this.parts;
    const { serverId, channelId, messageId, canPost, canEdit } = kept;
    const token = usableToken(kept, club.now(), expiring);
    const byTokenOnly = !canPost && !canEdit;
    if (token !== null) {
      try {
        await tokens.edit(token, message);
        return { messageId };
      } catch (error) {
        if (!isPermanent(error) || (byTokenOnly && whatIsMissing(error))) throw error;
      }
    }
    if (byTokenOnly) return "out-of-reach";
    if (serverId !== null && (await isRemovedFrom(club.db, serverId))) return "bot-removed";

    const posted = canPost ? replacement : null;
    let oldIsGone = false;
    if (messageId !== null) {
      try {
        await this.orWithoutPicture(kept, message, (sent) => channels.edit(channelId, messageId, sent));
        return { messageId };
      } catch (error) {
        // If only this message is gone, or its thread is archived, a new message will do.
        if (!posted || !isPermanent(error) || CHANNEL_REFUSALS.includes(codeOf(error))) throw error;
        if (whatIsMissing(error) && !replacesDeleted) throw error;
        oldIsGone = missOf(error) === "gone";
      }
    }
    if (!posted) return "out-of-reach";
    return this.isResting(channelId)
      ? "channel-resting"
      : { messageId: await this.post(kept, posted), oldIsGone };
  }

  private async post(kept: KeptMessage, message: Message): Promise<string> {
    const { club, channels } = this.parts;
    const { id, channelId } = kept;
    const mayBeRepeat = kept.shown === POSTING && !kept.refused;
    await changeMessage(club.db, id, { shown: POSTING });
    return this.orWithoutPicture(kept, message, async (sent) => {
      // Discord recognises a repeated post only for a few minutes, and never one that was first sent as a reply.
      const found = mayBeRepeat ? await channels.findPosted(channelId, sent, kept.messageId) : null;
      const key = `${id} ${kept.messageId} ${JSON.stringify(kept.options)}`;
      const messageId = found ?? (await channels.send(channelId, sent, key));
      // The first message may be out of date by now.
      if (mayBeRepeat) await channels.edit(channelId, messageId, sent);
      return messageId;
    }).catch((error: unknown) => {
      if (CHANNEL_REFUSALS.includes(codeOf(error))) this.refusedAt.set(channelId, club.now());
      throw error;
    });
  }

  private isResting(channelId: string): boolean {
    const now = this.parts.club.now();
    for (const [key, at] of this.refusedAt)
      if (Math.abs(now - at) >= AFTER_REFUSAL) this.refusedAt.delete(key);
    return this.refusedAt.has(channelId);
  }

  /** Where the bot may not attach files, the managers are told. */
  private orWithoutPicture<T>(
    kept: KeptMessage,
    message: Message,
    send: (sent: Message) => Promise<T>,
  ): Promise<T> {
    return orWithoutPicture(message, send, async (error) => {
      if (error.code === Codes.MissingPermissions) await noteRefusal(this.parts.club, kept, "picture", error);
    });
  }
}
