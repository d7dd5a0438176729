import { setTimeout as sleep } from "node:timers/promises";
import { type RateLimitData, RateLimitError, type ResponseLike } from "discord.js";
import type { Logger } from "pino";
import { MINUTE, SECOND } from "../../club/club.js";

/** A request waits out a limit of up to this long, which covers a channel's usual five seconds. */
const MAX_WAIT = 6 * SECOND;
/** After this many 429s in a row, a route's short Retry-After is no longer believed. */
const MAX_SHORT_WAITS = 5;
const MAX_BACK_OFF = 5 * MINUTE;
/**
 * Discord bans an address after 10,000 answers of 401, 403 or 429 in ten minutes, and several processes may
 * share one. Replies to players are the last to be held back.
 */
const INVALID_REQUESTS = { windowMs: 10 * MINUTE, holdBotTokenAt: 500, holdAllAt: 1000 };
const ALL_BOT_TOKEN_ROUTES = "every request with the bot's token";
const ALL_ROUTES = "every request";

export interface OutgoingRequest {
  readonly method: string;
  readonly path: string;
  readonly hasBotToken: boolean;
}

interface Hold {
  readonly until: number;
  readonly refusals: number;
  readonly backOffs: number;
}

/**
 * Turns a long or unexplained rate limit into a `RateLimitError`, and keeps requests off that route until it
 * is over. Left alone, discord.js sleeps through the first in silence, and retries the second without a pause.
 */
export class RateLimits {
  private readonly holds = new Map<string, Hold>();
  private invalid = { since: 0, count: 0 };

  constructor(
    private readonly now: () => number,
    private readonly log?: Logger,
  ) {}

  /** Throws if the request must not be sent yet. */
  check(request: OutgoingRequest): void {
    if (this.holds.size === 0) return;
    const routes = [routeOf(request), ALL_ROUTES, ...(request.hasBotToken ? [ALL_BOT_TOKEN_ROUTES] : [])];
    const waitMs = Math.max(...routes.map((route) => this.holds.get(route)?.until ?? 0)) - this.now();
    if (waitMs > 0) throw rateLimitError(request, waitMs);
  }

  /** Notes Discord's answer. Throws if it is a 429 that discord.js should not wait out. */
  note(request: OutgoingRequest, { status, headers }: Pick<ResponseLike, "status" | "headers">): void {
    if ([401, 403, 429].includes(status) && headers.get("x-ratelimit-scope") !== "shared")
      this.countInvalid();
    if (status !== 429) {
      if (this.holds.size > 0) this.forgetOld(routeOf(request));
      return;
    }
    const route = headers.has("x-ratelimit-global") ? ALL_BOT_TOKEN_ROUTES : routeOf(request);
    const retryAfterMs = Number(headers.get("retry-after")) * SECOND || 0;
    const { until = 0, refusals = 0, backOffs = 0 } = this.holds.get(route) ?? {};
    if (retryAfterMs > 0 && retryAfterMs <= MAX_WAIT && refusals < MAX_SHORT_WAITS) {
      if (route !== ALL_BOT_TOKEN_ROUTES)
        this.holds.set(route, { until: Math.max(until, this.now()), refusals: refusals + 1, backOffs });
      this.log?.info({ route, seconds: retryAfterMs / SECOND }, "Waiting out a rate limit");
      return;
    }
    const waitMs = Math.max(retryAfterMs, Math.min(2 * SECOND * 2 ** backOffs, MAX_BACK_OFF));
    this.holds.set(route, { until: this.now() + waitMs, refusals, backOffs: backOffs + 1 });
    this.log?.warn(
      { route, seconds: Math.ceil(waitMs / SECOND) },
      retryAfterMs > 0
        ? "Discord is rate limiting this route, so it is left alone for a while"
        : "Discord answered 429 with no Retry-After, as it does to a banned address, so this route is left alone for a while",
    );
    throw rateLimitError(request, waitMs);
  }

  /** For a limit that discord.js knows of in advance, from the headers of an earlier answer. */
  isTooLong({ method, route, retryAfter }: RateLimitData): boolean {
    if (retryAfter <= MAX_WAIT) return false;
    this.log?.warn(
      { route: `${method.toUpperCase()} ${route}`, seconds: Math.ceil(retryAfter / SECOND) },
      "A rate limit is used up, so this request is put off",
    );
    return true;
  }

  private countInvalid(): void {
    const { windowMs, holdBotTokenAt, holdAllAt } = INVALID_REQUESTS;
    if (Math.abs(this.now() - this.invalid.since) >= windowMs) this.invalid = { since: this.now(), count: 0 };
    const count = ++this.invalid.count;
    if (count !== holdBotTokenAt && count !== holdAllAt) return;
    const route = count === holdAllAt ? ALL_ROUTES : ALL_BOT_TOKEN_ROUTES;
    const until = this.invalid.since + windowMs;
    this.holds.set(route, { until, refusals: 0, backOffs: 0 });
    this.log?.warn(
      { route, refused: count, seconds: Math.ceil((until - this.now()) / SECOND) },
      "Discord has refused so many requests that more could bring a ban, so they are held back",
    );
  }

  private forgetOld(answeredRoute: string): void {
    for (const [route, { until }] of this.holds) {
      const keepUntil = route === answeredRoute ? until : until + MAX_BACK_OFF;
      if (keepUntil <= this.now()) this.holds.delete(route);
    }
  }
}

/** Discord limits each channel and each interaction token apart, but not each message. */
function routeOf({ method, path }: OutgoingRequest): string {
  return `${method} ${path.replace(/\/messages\/\d+/, "/messages/:id")}`;
}

function rateLimitError({ method, path }: OutgoingRequest, waitMs: number): RateLimitError {
  const error = new RateLimitError({
    ...{ method, url: path, route: path, hash: "", majorParameter: "", scope: "user", global: false },
    ...{ limit: 0, retryAfter: waitMs, timeToReset: waitMs, sublimitTimeout: 0 },
  });
  return Object.assign(error, { message: `Rate limited for ${Math.ceil(waitMs / SECOND)} more seconds` });
}

/** For a step of starting up that cannot be skipped: runs it again after each rate limit. */
export async function whenAllowed<T>(step: () => Promise<T>, log: Logger, signal?: AbortSignal): Promise<T> {
  for (;;) {
    try {
      return await step();
    } catch (error) {
      if (!(error instanceof RateLimitError)) throw error;
      const seconds = Math.ceil(error.retryAfter / SECOND);
      log.warn({ seconds }, "Starting up waits for Discord's rate limit; restarting will not shorten it");
      await sleep(seconds * SECOND, null, { signal });
    }
  }
}
