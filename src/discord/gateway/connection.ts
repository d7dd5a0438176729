import { setTimeout as sleep } from "node:timers/promises";
import { type APIGatewayBotInfo, Client, Events, Options, Routes } from "discord.js";
import type { Logger } from "pino";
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

export function createClient(options: Credentials & Sharding, log: Logger): Client {
  const { shards, shardCount } = options;
  const globalRequestsPerSecond = Math.max(1, Math.floor((REQUESTS_PER_SECOND * shards.length) / shardCount));
  // Interactions need no intent, and carry all that the bot needs, so nothing is cached.
  const client = new Client({
    intents: [],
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
