import { createHash } from "node:crypto";
import {
  type APIMessage,
  type APIThreadChannel,
  ChannelType,
  RESTJSONErrorCodes as Codes,
  DiscordAPIError,
  type REST,
  Routes,
} from "discord.js";
import type { Message } from "../ui/message.js";
import { toEdit, toRequest } from "../ui/request.js";

const A_WEEK_IN_MINUTES = 10_080;
/** A slow thread is given up, because two people are waiting for their board and can play in the channel. */
const THREAD_TIMEOUT_MS = 10_000;
/** The codes of refusals that come from the channel, whatever the message. */
export const CHANNEL_REFUSALS: readonly unknown[] = [
  Codes.UnknownChannel,
  Codes.MissingAccess,
  Codes.MissingPermissions,
  Codes.ThreadLocked,
];
const TEMPORARY_CODES: readonly unknown[] = [
  Codes.MaximumNumberOfEditsToMessagesOlderThanOneHourReached,
  Codes.OpeningDirectMessagesTooFast,
];

export function codeOf(error: unknown): number | string | null {
  return error instanceof DiscordAPIError ? error.code : null;
}

/** The code as it is recorded and shown to a manager: 0 if Discord gave no number. */
export function numericCodeOf(error: unknown): number {
  return Number(codeOf(error)) || 0;
}

/** True if retrying would get the same error. Anything else (a 500, a timeout) is worth another try. */
export function isPermanent(error: unknown): boolean {
  return error instanceof DiscordAPIError && !TEMPORARY_CODES.includes(error.code);
}

/** Resolves to null if the request fails with an error that `isExpected` accepts. Any other error is thrown. */
export function nullIf<T>(isExpected: (error: unknown) => boolean, request: Promise<T>): Promise<T | null> {
  return request.catch((error) => (isExpected(error) ? null : Promise.reject(error)));
}

/** The ids of a message's buttons and menus, in order. */
function controlsIn({
  components = [],
  custom_id = "",
}: {
  components?: object[];
  custom_id?: string;
}): string {
  return custom_id + components.map(controlsIn).join("");
}

/** Channel requests made with the bot's token, rather than an interaction's. They need permissions. */
export class Channels {
  constructor(
    private readonly rest: REST,
    private readonly botId: () => string | undefined = () => undefined,
  ) {}

  /**
   * Returns the message's id. Repeating a key within a few minutes returns the first id and posts nothing.
   */
  async send(channelId: string, message: Message, idempotencyKey: string): Promise<string> {
    const { body, files } = toRequest(message);
    const nonce = createHash("sha1").update(`${channelId} ${idempotencyKey}`).digest("hex").slice(0, 25);
    const sent = await this.rest.post(Routes.channelMessages(channelId), {
      body: { ...body, nonce, enforce_nonce: true },
      files,
    });
    return (sent as { id: string }).id;
  }

  /** The id of a recent message of the bot's that has the same buttons as `message`, and is later than `afterId`. */
  async findPosted(channelId: string, message: Message, afterId: string | null): Promise<string | null> {
    const wanted = controlsIn(toRequest(message).body);
    if (wanted === "") return null;
    const request = this.rest.get(Routes.channelMessages(channelId)) as Promise<APIMessage[]>;
    const found = (await nullIf(isPermanent, request))?.find(
      (each) => each.author.id === this.botId() && controlsIn(each) === wanted,
    );
    return found && BigInt(found.id) > BigInt(afterId ?? 0) ? found.id : null;
  }

  /** The id of the channel's newest message, even if that has been deleted since. */
  async lastMessageIn(channelId: string): Promise<string | null> {
    return ((await this.rest.get(Routes.channel(channelId))) as APIThreadChannel).last_message_id ?? null;
  }

  async edit(channelId: string, messageId: string, message: Message): Promise<void> {
    await this.rest.patch(Routes.channelMessage(channelId, messageId), toEdit(message));
  }

  async remove(channelId: string, messageId: string): Promise<void> {
    await this.rest.delete(Routes.channelMessage(channelId, messageId));
  }

  async directChannel(userId: string): Promise<string> {
    return (
      (await this.rest.post(Routes.userChannels(), { body: { recipient_id: userId } })) as { id: string }
    ).id;
  }

  /** Null unless the channel is a thread that the bot opened. */
  async ownThread(channelId: string): Promise<{ name: string; archived: boolean } | null> {
    const channel = (await this.rest.get(Routes.channel(channelId))) as APIThreadChannel;
    const { name, owner_id: ownerId, thread_metadata: thread } = channel;
    return thread && ownerId && ownerId === this.botId() ? { name, archived: thread.archived } : null;
  }

  async changeThread(threadId: string, body: { name?: string; archived?: boolean }): Promise<void> {
    await this.rest.patch(Routes.channel(threadId), { body });
  }

  /** Returns the thread's id. If the message has a thread already, that one is used: its id is the message's. */
  async openThread(channelId: string, messageId: string | null, name: string): Promise<string> {
    const body = {
      name,
      auto_archive_duration: A_WEEK_IN_MINUTES,
      ...(!messageId && { type: ChannelType.PublicThread }),
    };
    try {
      const request = { body, signal: AbortSignal.timeout(THREAD_TIMEOUT_MS) };
      const thread = await this.rest.post(Routes.threads(channelId, messageId ?? undefined), request);
      return (thread as { id: string }).id;
    } catch (error) {
      if (messageId && codeOf(error) === Codes.ThreadAlreadyCreatedForMessage) return messageId;
      throw error;
    }
  }
}
