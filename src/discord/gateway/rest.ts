import { DefaultRestOptions, REST, type RESTOptions } from "discord.js";
import type { Logger } from "pino";
import { DiscordClock } from "./discord-clock.js";
import { RateLimits } from "./rate-limits.js";

/** Sees every REST request of one process, whichever client sends it. */
export class Traffic {
  readonly discordClock: DiscordClock;
  /** When Discord last gave an answer that was neither a server error nor a rate limit. */
  answeredAt = Number.NEGATIVE_INFINITY;
  private readonly rateLimits: RateLimits;

  constructor(
    private readonly now: () => number = Date.now,
    log?: Logger,
  ) {
    this.discordClock = new DiscordClock(now);
    this.rateLimits = new RateLimits(now, log);
  }

  readonly restOptions: Pick<RESTOptions, "makeRequest" | "rejectOnRateLimit"> = {
    rejectOnRateLimit: (limit) => this.rateLimits.isTooLong(limit),
    makeRequest: async (url, init) => {
      const request = {
        method: init.method ?? "GET",
        path: url.replace(/^.*?\/v10|\?.*$/g, ""),
        hasBotToken: "Authorization" in (init.headers ?? {}),
      };
      this.rateLimits.check(request);
      const sentAt = this.now();
      const response = await DefaultRestOptions.makeRequest(url, init);
      this.discordClock.noteResponse(response.headers.get("date"), sentAt);
      // discord.js never reads the body of these, and an unread one can keep its connection busy.
      if (response.status === 429 || response.status >= 500) await response.arrayBuffer();
      else this.answeredAt = this.now();
      this.rateLimits.note(request, response);
      return response;
    },
  };
}

export interface Credentials {
  readonly token: string;
  /** Null for the real Discord API. */
  readonly apiUrl: string | null;
  /** Left out, the client shares nothing with any other. */
  readonly traffic?: Traffic;
}

export function restOptionsFor({ apiUrl, traffic = new Traffic() }: Credentials): Partial<RESTOptions> {
  // Every interaction token gets its own rate-limit bucket, which would otherwise be kept for an hour.
  return { ...(apiUrl && { api: apiUrl }), handlerSweepInterval: 60_000, ...traffic.restOptions };
}

export function restFor(credentials: Credentials, options: Partial<RESTOptions> = {}): REST {
  return new REST({ ...restOptionsFor(credentials), ...options }).setToken(credentials.token);
}
