import { once } from "node:events";
import {
  type Client,
  Events,
  GatewayDispatchEvents,
  type GatewayDispatchPayload,
  RateLimitError,
} from "discord.js";
import type { Logger } from "pino";
import type { Club } from "../club/club.js";
import type { ConnectedShards } from "../club/jobs/job.js";
import { Scheduler } from "../club/jobs/scheduler.js";
import { parseSubject } from "../club/subjects.js";
import { isAnyRunning } from "../club/tournaments/outages.js";
import { Channels } from "./delivery/channels.js";
import { Editor } from "./delivery/editor.js";
import { Inspector } from "./delivery/inspector.js";
import { Notifier } from "./delivery/notifier.js";
import type { PublisherParts } from "./delivery/publisher.js";
import { Publisher } from "./delivery/publisher.js";
import type { RouterParts } from "./delivery/router.js";
import { Router } from "./delivery/router.js";
import { ServerRoles } from "./delivery/server-roles.js";
import { Tokens } from "./delivery/tokens.js";
import { checkFlagJob } from "./features/games/jobs.js";
import { COMMANDS, HANDLERS, KEPT_VIEWS, TOPICS } from "./features/index.js";
import type { JobServices } from "./features/job.js";
import { JOBS } from "./features/jobs.js";
import { playVoteJob } from "./features/votes/jobs.js";
import type { Sharding, ShardingRequest } from "./gateway/connection.js";
import { createClient, prepareLogin } from "./gateway/connection.js";
import { Heartbeat } from "./gateway/heartbeat.js";
import { whenAllowed } from "./gateway/rate-limits.js";
import { PROBE_TIMEOUT_MS, Reachability } from "./gateway/reachability.js";
import { type Credentials, restFor, Traffic } from "./gateway/rest.js";
import { RoleEvents } from "./gateway/role-events.js";
import { ServerEvents } from "./gateway/server-events.js";
import type { DispatcherParts } from "./interactions/dispatcher.js";
import { Dispatcher } from "./interactions/dispatcher.js";
import { InFlight } from "./interactions/in-flight.js";
import { provideTiles } from "./setup/emojis.js";
import { registerCommands } from "./setup/registration.js";
import type { Painter } from "./ui/picture/painter.js";
import { RenderOptionsProvider } from "./ui/render-options.js";

export interface BotOptions extends Credentials {
  readonly club: Club;
  readonly log: Logger;
  /** Null on a host that has no memory to spare for pictures. */
  readonly painter: Painter | null;
  /** How many times slower than Postgres the database is at background work. */
  readonly slowdown?: number;
  readonly observe?: DispatcherParts["observe"];
}

/** Returns a bot that has yet to connect, once Discord's rate limits and the day's login budget allow it to. */
export async function prepareBot(given: BotOptions & ShardingRequest): Promise<Bot> {
  const { club, log } = given;
  const options = { ...given, traffic: new Traffic(club.now, log) };
  return new Bot({ ...options, ...(await whenAllowed(() => prepareLogin(options, log), log)) });
}

/** Wires the club to Discord. */
export class Bot {
  readonly client: Client;
  readonly scheduler: Scheduler<JobServices>;
  readonly heartbeat: Heartbeat;
  private readonly services: JobServices;
  private readonly reachability: Reachability;
  private readonly stopping = new AbortController();

  constructor(private readonly options: BotOptions & Sharding & { traffic: Traffic }) {
    const { club, log, observe, traffic, painter } = options;
    const inFlight = new InFlight();
    const client = createClient(options, log);
    const rest = restFor(options, { globalRequestsPerSecond: Number.POSITIVE_INFINITY });
    const applicationId = (): string => this.applicationId;
    const wakeScheduler = (): void => this.scheduler.wake();
    const channels = new Channels(client.rest, () => client.user?.id);
    const renderOptions = new RenderOptionsProvider(club, painter);
    const probeRest = restFor(options, { retries: 0, timeout: PROBE_TIMEOUT_MS });
    const reachability = new Reachability({ client, rest: probeRest, traffic, log, now: club.now });
    const heartbeat = new Heartbeat(club, client, reachability);
    const tokens = new Tokens(rest, applicationId);
    const editor = new Editor({ club, tokens, channels });
    const draw: PublisherParts["draw"] = (request) => KEPT_VIEWS[request.kept.view](services, request);
    const publisher = new Publisher({ club, log, editor, draw, wakeScheduler });
    const notifier = new Notifier(club, channels, log);
    const topicOf: RouterParts["topicOf"] = async (notice) => {
      const { kind, id } = parseSubject(notice.subject);
      return (await TOPICS[kind]?.(services, id, notice)) ?? null;
    };
    const router = new Router({ club, log, notifier, tokens, topicOf });
    const botId = (): string => client.user?.id ?? "";
    // A manager is waiting for the inspector, so its requests are not retried and do not wait out a route's rate limit.
    // They do wait for the next second's share of the global limit.
    const impatient = restFor(options, {
      retries: 0,
      timeout: 1500,
      rejectOnRateLimit: ({ global, retryAfter }) => !global || retryAfter > 1500,
    });
    const inspector = new Inspector({ rest: impatient, applicationId, botId, now: club.now });
    const services: JobServices = {
      club,
      log,
      inFlight,
      renderOptions,
      heartbeat,
      publisher,
      router,
      notifier,
      channels,
      tokens,
      inspector,
      rolesIn: (serverId) =>
        new ServerRoles({ rest: client.rest, applicationId, botId, now: club.now }, serverId),
    };
    this.client = client;
    this.heartbeat = heartbeat;
    this.reachability = reachability;
    this.services = services;

    const serverEvents = new ServerEvents(club, client, log, wakeScheduler);
    const roleEvents = new RoleEvents(club, client, () => this.scheduler.endRest());
    let mayHaveTournament = false;
    const beforeRound = async (): Promise<ConnectedShards> => {
      const shards = await heartbeat.beat(this.scheduler.nextDueAt(checkFlagJob));
      await publisher.flush();
      await serverEvents.flush();
      await roleEvents.flush();
      // A running clock keeps the scheduler awake anyway, so a busy bot spares this query.
      mayHaveTournament =
        this.scheduler.nextDueAt(checkFlagJob) !== null ||
        shards.ids.length !== options.shardCount ||
        (await isAnyRunning(club.db));
      return shards;
    };
    // The scheduler may not rest if another process could make work due, or if a clock, a vote or a tournament needs the heartbeat.
    const mayRest = (): boolean =>
      heartbeat.connected().ids.length === options.shardCount &&
      this.scheduler.nextDueAt(checkFlagJob) === null &&
      this.scheduler.nextDueAt(playVoteJob) === null &&
      !mayHaveTournament &&
      !publisher.hasUnsaved();
    const whileResting = (): void => heartbeat.noteRest();
    this.scheduler = new Scheduler({
      club,
      log,
      jobs: JOBS,
      services,
      beforeRound,
      mayRest,
      whileResting,
      slowdown: options.slowdown,
    });

    const dispatcher = new Dispatcher({
      ...services,
      discordClock: traffic.discordClock,
      rest,
      painter,
      commands: COMMANDS,
      handlers: HANDLERS,
      botId,
      observe,
    });
    // This listener comes first, because `ServerEvents` empties each packet.
    client.prependListener(Events.Raw, ({ t: type, d: interaction }: GatewayDispatchPayload) => {
      if (type !== GatewayDispatchEvents.InteractionCreate || this.stopping.signal.aborted) return;
      inFlight.add(
        interaction,
        dispatcher.handle(interaction).finally(() => this.scheduler.endRest()),
      );
    });
  }

  get club(): Club {
    return this.options.club;
  }

  get applicationId(): string {
    return this.client.application?.id ?? "";
  }

  /** Logs in and registers the commands. */
  async connect(): Promise<void> {
    const { token, shards, log } = this.options;
    await Promise.all([once(this.client, Events.ClientReady), this.client.login(token)]);
    if (!shards.includes(0)) return;
    const register = (): Promise<void> => registerCommands(this.client.rest, this.applicationId);
    try {
      await register();
    } catch (error) {
      if (!(error instanceof RateLimitError)) throw error;
      // Until the rate limit ends, the bot serves the commands that Discord already has.
      whenAllowed(register, log, this.stopping.signal).catch((failure) => {
        if (!this.stopping.signal.aborted)
          log.error({ err: failure }, "The commands could not be registered");
      });
    }
  }

  /**
   * Uploads the board's emojis if needed. Resolves once they are all in use, or the upload has been abandoned.
   */
  provideTiles(): Promise<void> {
    return provideTiles({
      rest: restFor(this.options, { retries: 0, globalRequestsPerSecond: Number.POSITIVE_INFINITY }),
      applicationId: this.applicationId,
      uploads: this.options.shards.includes(0),
      log: this.options.log,
      signal: this.stopping.signal,
      onUploaded: (tiles) => {
        this.services.renderOptions.tiles = tiles;
      },
    });
  }

  /** Waits for the interactions and probes under way, and saves what the replies showed. */
  async drain(): Promise<void> {
    await Promise.all([this.services.inFlight.settled(), this.reachability.idle()]);
    await this.services.publisher.flush();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.scheduler.stop();
    await this.drain().catch((error) =>
      this.options.log.warn({ err: error }, "Some boards will be redrawn at the next start"),
    );
    await this.heartbeat
      .saveRest()
      .catch((error) => this.options.log.warn({ err: error }, "The last heartbeat could not be saved"));
    await this.client.destroy();
  }
}
