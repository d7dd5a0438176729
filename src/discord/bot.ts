import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type APIGatewayBotInfo,
  type APIInteraction,
  ChannelType,
  Client,
  Events,
  GatewayDispatchEvents,
  Options,
  REST,
  type RESTOptions,
  Routes,
} from "discord.js";
import type { Logger } from "pino";
import { expireChallenge } from "../club/challenges/challenges.js";
import type { Club } from "../club/club.js";
import { computerMove } from "../club/computer/computer.js";
import { checkFlag } from "../club/games/play.js";
import { type Duties, Scheduler } from "../club/jobs/scheduler.js";
import { redrawNow } from "../club/posts.js";
import { advanceTournament } from "../club/tournaments/rounds.js";
import { Channels } from "./delivery/channels.js";
import { Notifier } from "./delivery/notifier.js";
import { Publisher } from "./delivery/publisher.js";
import { Heartbeat } from "./gateway/heartbeat.js";
import { loginDelay } from "./gateway/login-budget.js";
import { Dispatcher, type DispatcherParts } from "./interactions/dispatcher.js";
import { provideTiles } from "./setup/emojis.js";
import { registerCommands } from "./setup/registration.js";
import { RenderOptionsProvider } from "./ui/render-options.js";

export interface BotOptions {
  readonly club: Club;
  readonly log: Logger;
  readonly token: string;
  readonly apiUrl: string | null;
  /** Null for all of them, and for as many as Discord recommends. */
  readonly shards: readonly number[] | null;
  readonly shardCount: number | null;
  readonly observe?: DispatcherParts["observe"];
}

const THREADS: unknown[] = [
  ChannelType.PublicThread,
  ChannelType.PrivateThread,
  ChannelType.AnnouncementThread,
];
/** Discord's limit for all of a bot's processes together. */
const REQUESTS_PER_SECOND = 50;

export function restFor(
  { token, apiUrl }: Pick<BotOptions, "token" | "apiUrl">,
  options: Partial<RESTOptions> = {},
): REST {
  // Every interaction token gets a bucket of its own, which would otherwise be kept for an hour.
  return new REST({ ...(apiUrl && { api: apiUrl }), handlerSweepInterval: 60_000, ...options }).setToken(
    token,
  );
}

/** Waits out the login allowance if need be, and returns a bot that has yet to connect. */
export async function prepareBot(options: BotOptions): Promise<Bot> {
  const gateway = (await restFor(options).get(Routes.gatewayBot())) as APIGatewayBotInfo;
  const shardCount = options.shardCount ?? gateway.shards;
  const shards = options.shards ?? Array.from({ length: shardCount }, (_, id) => id);
  const delay = loginDelay(gateway.session_start_limit, shards.length);
  if (delay > 0) {
    const { remaining } = gateway.session_start_limit;
    options.log.warn(
      { remaining, seconds: Math.ceil(delay / 1000) },
      "Few of today's logins are left, so this one waits",
    );
    await sleep(delay);
  }
  return new Bot({ ...options, shards, shardCount });
}

/** Wires the club to Discord. */
export class Bot {
  readonly client: Client;
  readonly scheduler: Scheduler;
  readonly heartbeat: Heartbeat;
  readonly renderOptions: RenderOptionsProvider;
  private readonly publisher: Publisher;
  private readonly handling = new Set<Promise<void>>();
  private readonly stopping = new AbortController();

  constructor(private readonly options: BotOptions & { shards: readonly number[]; shardCount: number }) {
    const { club, log, apiUrl, shards, shardCount } = options;
    const globalRequestsPerSecond = Math.max(
      1,
      Math.floor((REQUESTS_PER_SECOND * shards.length) / shardCount),
    );
    // Interactions need no intent, and carry all that the bot needs, so nothing is cached.
    this.client = new Client({
      intents: [],
      shards: [...shards],
      shardCount,
      rest: { ...(apiUrl && { api: apiUrl }), globalRequestsPerSecond },
      makeCache: Options.cacheWithLimits({
        MessageManager: 0,
        UserManager: 0,
        GuildMemberManager: 0,
        ReactionManager: 0,
      }),
    });
    const rest = restFor(options, { globalRequestsPerSecond: Number.POSITIVE_INFINITY });
    const channels = new Channels(this.client.rest);
    this.renderOptions = new RenderOptionsProvider(club);
    this.heartbeat = new Heartbeat(club, this.client, restFor(options, { retries: 0, timeout: 1500 }));
    const shared = { club, log, rest, channels, renderOptions: this.renderOptions };
    this.publisher = new Publisher({
      ...shared,
      applicationId: () => this.applicationId,
      wake: () => this.scheduler.wake(),
    });
    this.scheduler = new Scheduler(
      club,
      dutiesOf(club, this.heartbeat, this.publisher, new Notifier(shared)),
      async () => {
        const watch = await this.heartbeat.beat();
        await this.publisher.flush();
        return watch;
      },
      log,
    );
    this.listen(
      new Dispatcher({
        ...shared,
        publisher: this.publisher,
        heartbeat: this.heartbeat,
        observe: options.observe,
      }),
    );
  }

  get applicationId(): string {
    return this.client.application?.id ?? "";
  }

  /** Logs in and registers the commands. */
  async connect(): Promise<void> {
    await Promise.all([once(this.client, Events.ClientReady), this.client.login(this.options.token)]);
    if (this.options.shards.includes(0)) await registerCommands(this.client.rest, this.applicationId);
  }

  /** Resolves once the drawn board is in use, or has been given up on. */
  provideTiles(): Promise<void> {
    return provideTiles({
      rest: restFor(this.options, { retries: 0, globalRequestsPerSecond: Number.POSITIVE_INFINITY }),
      applicationId: this.applicationId,
      uploads: this.options.shards.includes(0),
      log: this.options.log,
      signal: this.stopping.signal,
      onComplete: (tiles) => {
        this.renderOptions.tiles = tiles;
      },
    });
  }

  /** Waits for the interactions in hand, and writes down what their answers showed. */
  async drain(): Promise<void> {
    await Promise.all(this.handling);
    await this.publisher.flush();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    this.client.removeAllListeners(Events.InteractionCreate);
    await Promise.all([this.scheduler.stop(), ...this.handling]);
    await this.drain().catch((error) =>
      this.options.log.warn({ err: error }, "Some boards will be redrawn at the next start"),
    );
    await this.client.destroy();
  }

  private listen(dispatcher: Dispatcher): void {
    const {
      client,
      options: { log },
    } = this;
    // The raw event comes just before the parsed one.
    const parents = new Map<string, string>();
    client.ws.on(GatewayDispatchEvents.InteractionCreate, ({ id, channel }: APIInteraction) => {
      if (channel && THREADS.includes(channel.type) && "parent_id" in channel && channel.parent_id)
        parents.set(id, channel.parent_id);
    });
    client.on(Events.InteractionCreate, (interaction) => {
      const handled = dispatcher
        .handle(interaction, parents.get(interaction.id) ?? null)
        .finally(() => this.handling.delete(handled));
      parents.delete(interaction.id);
      this.handling.add(handled);
    });
    client.on(Events.Error, (error) => log.error({ err: error }, "The Discord client failed"));
    client.on(Events.ShardError, (error, shard) =>
      log.warn({ err: error, shard }, "A shard's connection failed"),
    );
    client.on(Events.ShardReconnecting, (shard) => log.info({ shard }, "A shard is reconnecting"));
  }
}

function dutiesOf(club: Club, heartbeat: Heartbeat, publisher: Publisher, notifier: Notifier): Duties {
  return {
    flag: {
      atOnce: 8,
      run: async ({ id }) => {
        if (await heartbeat.isReachable()) await checkFlag(club, id).then(() => redrawNow(club, "game", id));
      },
    },
    think: { atOnce: 32, run: ({ id }) => computerMove(club, id) },
    alert: { atOnce: 8, run: (claim) => notifier.alert(claim) },
    expire: {
      atOnce: 4,
      run: ({ id }) => expireChallenge(club, id).then(() => redrawNow(club, "challenge", id)),
    },
    advance: { atOnce: 2, run: ({ id }) => advanceTournament(club, id) },
    puzzle: { atOnce: 4, run: (claim) => notifier.dailyPuzzle(claim) },
    game: { atOnce: 64, run: ({ id }) => publisher.redraw("game", id) },
    challenge: { atOnce: 16, run: ({ id }) => publisher.redraw("challenge", id) },
    tournament: { atOnce: 8, run: ({ id }) => publisher.redraw("tournament", id) },
  };
}
