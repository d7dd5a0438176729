import { once } from "node:events";
import { type APIInteraction, type Client, Events, GatewayDispatchEvents } from "discord.js";
import type { Logger } from "pino";
import type { Club } from "../club/club.js";
import type { ConnectedShards } from "../club/jobs/job.js";
import { Scheduler } from "../club/jobs/scheduler.js";
import { Channels } from "./delivery/channels.js";
import { Notifier } from "./delivery/notifier.js";
import { PrivateBoards } from "./delivery/private-boards.js";
import { Publisher } from "./delivery/publisher.js";
import { COMMANDS, HANDLERS, JOBS } from "./features/index.js";
import type { JobServices } from "./features/job.js";
import type { Sharding, ShardingRequest } from "./gateway/connection.js";
import { createClient, prepareLogin } from "./gateway/connection.js";
import { Heartbeat } from "./gateway/heartbeat.js";
import { type Credentials, restFor } from "./gateway/rest.js";
import type { DispatcherParts } from "./interactions/dispatcher.js";
import { Dispatcher } from "./interactions/dispatcher.js";
import { provideTiles } from "./setup/emojis.js";
import { registerCommands } from "./setup/registration.js";
import { RenderOptionsProvider } from "./ui/render-options.js";

export interface BotOptions extends Credentials {
  readonly club: Club;
  readonly log: Logger;
  readonly observe?: DispatcherParts["observe"];
}

/** Returns a bot that has yet to connect, once the day's login budget allows it to. */
export async function prepareBot(options: BotOptions & ShardingRequest): Promise<Bot> {
  return new Bot({ ...options, ...(await prepareLogin(options, options.log)) });
}

/** Wires the club to Discord. */
export class Bot {
  readonly client: Client;
  readonly scheduler: Scheduler<JobServices>;
  readonly heartbeat: Heartbeat;
  private readonly renderOptions: RenderOptionsProvider;
  private readonly publisher: Publisher;
  private readonly inFlight = new Set<Promise<void>>();
  private readonly stopping = new AbortController();

  constructor(private readonly options: BotOptions & Sharding) {
    const { club, log, observe } = options;
    const client = createClient(options, log);
    const rest = restFor(options, { globalRequestsPerSecond: Number.POSITIVE_INFINITY });
    const applicationId = (): string => this.applicationId;
    const wakeScheduler = (): void => this.scheduler.wake();
    const channels = new Channels(client.rest);
    const renderOptions = new RenderOptionsProvider(club);
    const heartbeat = new Heartbeat(club, client, restFor(options, { retries: 0, timeout: 1500 }));
    const publisher = new Publisher({
      club,
      log,
      rest,
      channels,
      renderOptions,
      applicationId,
      wakeScheduler,
    });
    const privateBoards = new PrivateBoards(rest, applicationId);
    const notifier = new Notifier(channels, log);
    const services = { club, renderOptions, heartbeat, publisher, privateBoards, notifier, channels };
    this.client = client;
    this.heartbeat = heartbeat;
    this.renderOptions = renderOptions;
    this.publisher = publisher;

    const beforeRound = async (): Promise<ConnectedShards> => {
      const shards = await heartbeat.beat();
      await publisher.flush();
      return shards;
    };
    this.scheduler = new Scheduler({ club, log, jobs: JOBS, services, beforeRound });

    const botId = (): string => client.user?.id ?? "";
    const dispatcher = new Dispatcher({
      ...services,
      log,
      rest,
      commands: COMMANDS,
      handlers: HANDLERS,
      botId,
      observe,
    });
    client.ws.on(GatewayDispatchEvents.InteractionCreate, (interaction: APIInteraction) => {
      if (this.stopping.signal.aborted) return;
      const handled = dispatcher.handle(interaction).finally(() => this.inFlight.delete(handled));
      this.inFlight.add(handled);
    });
  }

  get applicationId(): string {
    return this.client.application?.id ?? "";
  }

  /** Logs in and registers the commands. */
  async connect(): Promise<void> {
    await Promise.all([once(this.client, Events.ClientReady), this.client.login(this.options.token)]);
    if (this.options.shards.includes(0)) await registerCommands(this.client.rest, this.applicationId);
  }

  /**
   * Uploads the board's emojis if needed. Resolves once they are in use, or the upload has been abandoned.
   */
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

  /** Waits for the interactions under way, and saves what their replies showed. */
  async drain(): Promise<void> {
    await Promise.all(this.inFlight);
    await this.publisher.flush();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all([this.scheduler.stop(), ...this.inFlight]);
    await this.drain().catch((error) =>
      this.options.log.warn({ err: error }, "Some boards will be redrawn at the next start"),
    );
    await this.client.destroy();
  }
}
