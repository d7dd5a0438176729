import { setTimeout as sleep } from "node:timers/promises";
import { type APIGatewayBotInfo, Client, Events, GatewayIntentBits, Options, Routes } from "discord.js";
import type { Logger } from "pino";
import type { Club } from "../../club/club.js";
import { SharedIdentifyThrottler } from "./identify-throttler.js";
import { loginDelay } from "./login-budget.js";
import { type Credentials, restFor, restOptionsFor } from "./rest.js";

/** The shards that this process connects, out of `shardCount` in all. */
export interface Sharding {
  readonly shards: readonly number[];
  readonly shardCount: number;
}

/** Discord's limit for all of a bot's processes together. */
const REQUESTS_PER_SECOND = 50;

/** Null `shards` means all of them, and a null `shardCount` means as many as Discord recommends. */
export type ShardingRequest = { readonly [Key in keyof Sharding]: Sharding[Key] | null };

/** Decides which shards to connect, and waits if connecting now would use too many of the day's logins. */
export async function prepareLogin(options: Credentials & ShardingRequest, log: Logger): Promise<Sharding> {
  const gateway = (await restFor(options).get(Routes.gatewayBot())) as APIGatewayBotInfo;
  const shardCount = options.shardCount ?? gateway.shards;
  const shards = options.shards ?? Array.from({ length: shardCount }, (_, id) => id);
  const delay = loginDelay(gateway.session_start_limit, shards.length);
  if (delay > 0) {
    const { remaining } = gateway.session_start_limit;
    log.warn(
      { remaining, seconds: Math.ceil(delay / 1000) },
      "Few of today's logins are left, so this one waits",
    );
    await sleep(delay);
  }
  return { shards, shardCount };
}

export function createClient(options: Credentials & Sharding & { club: Club }, log: Logger): Client {
  const { shards, shardCount, club } = options;
  const globalRequestsPerSecond = Math.max(1, Math.floor((REQUESTS_PER_SECOND * shards.length) / shardCount));
  // Interactions carry all that the bot needs, so nothing is cached.
  const client = new Client({
    // This intent is not privileged, and is only for learning of a removal from a server. `ServerEvents` keeps the rest out of the caches.
    intents: [GatewayIntentBits.Guilds],
    waitGuildTimeout: 0,
    // A process that has every shard has nobody to share with, and discord.js keeps its shards apart.
    ...(shards.length < shardCount && {
      ws: {
        async buildIdentifyThrottler(manager) {
          const { session_start_limit: limit } = await manager.fetchGatewayInformation();
          return new SharedIdentifyThrottler(club, log, limit.max_concurrency);
        },
      },
    }),
    shards: [...shards],
    shardCount,
    rest: { ...restOptionsFor(options), globalRequestsPerSecond },
    makeCache: Options.cacheWithLimits({
      MessageManager: 0,
      UserManager: 0,
      GuildMemberManager: 0,
      ReactionManager: 0,
    }),
  });
  client.on(Events.Error, (error) => log.error({ err: error }, "The Discord client failed"));
  client.on(Events.ShardError, (error, shard) =>
    log.warn({ err: error, shard }, "A shard's connection failed"),
  );
  client.on(Events.ShardReconnecting, (shard) => log.info({ shard }, "A shard is reconnecting"));
  return client;
}
