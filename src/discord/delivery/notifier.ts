import { RESTJSONErrorCodes as Codes } from "discord.js";
import type { Logger } from "pino";
import type { Club } from "../../club/club.js";
import { directChannelOf, keepDirectChannel } from "../../club/notifications/direct-messages.js";
import { isRemovedFrom } from "../../club/servers/servers.js";
import { clearTrouble, type TroubleSite } from "../../club/servers/troubles.js";
import type { Message } from "../ui/message.js";
import { type Channels, codeOf, isPermanent } from "./channels.js";
import { orWithoutPicture } from "./pictures.js";
import { noteRefusal } from "./troubles.js";

export interface SentMessage {
  readonly channelId: string;
  readonly messageId: string;
}

/** The codes of a stored DM channel that is gone, or is another bot's because a backup was restored for this one. */
const STALE_CHANNEL: readonly unknown[] = [Codes.UnknownChannel, Codes.MissingAccess];

/**
 * Sends messages that are not replies to an interaction. If Discord refuses one permanently, the result is
 * null. Any other failure is thrown, so that the job sending it runs again.
 */
export class Notifier {
  constructor(
    private readonly club: Club,
    private readonly channels: Channels,
    private readonly log: Logger,
  ) {}

  /** Posts nothing in a server that the bot has left. A refusal is recorded, so that the server's managers are told. */
  async toChannel(site: TroubleSite, message: Message, idempotencyKey: string): Promise<SentMessage | null> {
    if (site.serverId !== null && (await isRemovedFrom(this.club.db, site.serverId))) return null;
    const sent = await this.unlessRefused(
      this.send(site.channelId, message, idempotencyKey).catch(async (error) => {
        await noteRefusal(this.club, site, "alert", error);
        throw error;
      }),
    );
    if (sent) await clearTrouble(this.club, site, "alert");
    return sent;
  }

  toPerson(userId: string, message: Message, idempotencyKey: string): Promise<SentMessage | null> {
    return this.unlessRefused(this.sendDirect(userId, message, idempotencyKey));
  }

  async remove({ channelId, messageId }: SentMessage): Promise<void> {
    await this.unlessRefused(this.channels.remove(channelId, messageId));
  }

  private async sendDirect(userId: string, message: Message, idempotencyKey: string): Promise<SentMessage> {
    const kept = await directChannelOf(this.club, userId);
    try {
      if (kept) return await this.send(kept, message, idempotencyKey);
    } catch (error) {
      if (!STALE_CHANNEL.includes(codeOf(error))) throw error;
    }
    const opened = await this.channels.directChannel(userId);
    await keepDirectChannel(this.club, userId, opened);
    return this.send(opened, message, idempotencyKey);
  }

  private async send(channelId: string, message: Message, idempotencyKey: string): Promise<SentMessage> {
    const messageId = await orWithoutPicture(message, (sent) =>
      this.channels.send(channelId, sent, idempotencyKey),
    );
    return { channelId, messageId };
  }

  private async unlessRefused<T>(request: Promise<T>): Promise<T | null> {
    try {
      return await request;
    } catch (error) {
      if (!isPermanent(error)) throw error;
      this.log.info({ err: error }, "Discord refused a notice");
      return null;
    }
  }
}
