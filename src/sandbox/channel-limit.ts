import { ApiError } from "./api-error.js";

const MOST = 5;
const PER_MS = 5000;

/** Lets a channel take five messages in five seconds, and says so in headers (topics/rate-limits.mdx). */
export class ChannelLimit {
  private readonly windows = new Map<string, { endsAt: number; sent: number }>();

  constructor(
    private readonly now: () => number,
    private readonly maxWaitSeconds: number,
  ) {}

  /** Counts one message, or refuses it. */
  take(channelId: string, responseHeaders: Map<string, string>): void {
    const last = this.windows.get(channelId);
    const window = last && last.endsAt > this.now() ? last : { endsAt: this.now() + PER_MS, sent: 0 };
    this.windows.set(channelId, window);
    window.sent += 1;
    const seconds = Math.min((window.endsAt - this.now()) / 1000, this.maxWaitSeconds);
    responseHeaders
      .set("x-ratelimit-bucket", "messages")
      .set("x-ratelimit-limit", String(MOST))
      .set("x-ratelimit-remaining", String(Math.max(0, MOST - window.sent)))
      .set("x-ratelimit-reset-after", String(seconds));
    if (window.sent > MOST) throw new ApiError(429, 0, "You are being rate limited.", seconds);
  }
}
