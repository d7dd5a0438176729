import type { Logger } from "pino";
import type { Message } from "../ui/message.js";
import type { Channels } from "./channels.js";
import { isPermanent } from "./channels.js";

export interface SentMessage {
  readonly channelId: string;
  readonly messageId: string;
}

/**
 * Sends messages that are not replies to an interaction. If Discord refuses one permanently, the result is
 * null. Any other failure is thrown, so that the job sending it runs again.
 */
export class Notifier {
  constructor(
    private readonly channels: Channels,
    private readonly log: Logger,
  ) {}

  toChannel(channelId: string, message: Message, idempotencyKey: string): Promise<SentMessage | null> {
    const sent = this.channels.send(channelId, message, idempotencyKey);
    return this.unlessRefused(sent.then((messageId) => ({ channelId, messageId })));
  }

  async toPerson(userId: string, message: Message, idempotencyKey: string): Promise<SentMessage | null> {
    const channelId = await this.unlessRefused(this.channels.directChannel(userId));
    return channelId === null ? null : this.toChannel(channelId, message, idempotencyKey);
  }

  async remove({ channelId, messageId }: SentMessage): Promise<void> {
    await this.unlessRefused(this.channels.remove(channelId, messageId));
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
