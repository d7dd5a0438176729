import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { ListenOptions, Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { type Club, MINUTE } from "../../club/club.js";
import { type Counts, countClub } from "../../club/counts.js";
import type { Bot } from "../../discord/bot.js";
import type { InteractionStatus } from "../../discord/interactions/dispatcher.js";
import type { Config } from "./config.js";

type Ports = Pick<Config, "httpPort" | "httpHost" | "healthPort">;

/** How long a scrape waits for fresh counts before it answers with the last ones. */
const COUNT_WAIT_MS = 2000;

/** Serves /healthz and /metrics. */
export class Monitor {
  /** Null until the bot has been made. */
  bot: Bot | null = null;
  private readonly registry = new Registry();
  private readonly interactions: Histogram<"verdict">;
  private readonly showCounts: (counts: Counts) => void;
  private readonly servers: Server[] = [];
  /** When the last count began, and the scheduler's last round at that time. */
  private counted = { at: Number.NEGATIVE_INFINITY, round: 0 };

  constructor(private readonly club: Club) {
    const registers = [this.registry];
    collectDefaultMetrics({ register: this.registry });
    this.interactions = new Histogram({
      name: "kalah_interaction_seconds",
      help: "From an interaction's arrival to Discord's taking the answer",
      labelNames: ["verdict"],
      buckets: [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3],
      registers,
    });
    const gauge = (name: string, help: string, read: () => number): Gauge => {
      const metric: Gauge = new Gauge({ name, help, registers, collect: () => metric.set(read()) });
      return metric;
    };
    gauge(
      "kalah_shards_connected",
      "This process's shards that are connected",
      () => this.bot?.heartbeat.connected().ids.length ?? 0,
    );
    gauge("kalah_database_up", "Whether the database has answered lately", () =>
      Number(this.health().database),
    );
    gauge("kalah_searches", "Engine searches under way or waiting", () => club.engine.load);

    const games = new Gauge({ name: "kalah_games", help: "Stored games", labelNames: ["state"], registers });
    const players = new Gauge({
      name: "kalah_players",
      help: "Stored players, without deleted ones",
      registers,
    });
    const servers = new Gauge({ name: "kalah_servers", help: "Servers that have used the bot", registers });
    // These gauges have no value until the first count, rather than a false zero.
    for (const metric of [players, servers]) metric.remove();
    this.showCounts = (counts) => {
      games.set({ state: "running" }, counts.runningGames);
      games.set({ state: "ended" }, counts.endedGames);
      players.set(counts.players);
      servers.set(counts.servers);
    };
  }

  observe(status: InteractionStatus, seconds: number): void {
    this.interactions.observe({ verdict: status }, seconds);
  }

  /** HTTP_PORT serves both paths on HTTP_HOST. PORT serves the health check alone, on every address. */
  async listen({ httpPort, httpHost, healthPort }: Ports): Promise<void> {
    const shared = httpPort === healthPort;
    // If both settings name one port, it listens on every address, but serves metrics only on HTTP_HOST's.
    const reachedHttpHost = ({ localAddress = "" }: Socket): boolean =>
      ["0.0.0.0", "::"].includes(httpHost) ||
      (httpHost === "localhost" ? ["127.0.0.1", "::1"] : [httpHost]).includes(
        localAddress.replace("::ffff:", ""),
      );
    if (httpPort !== null && !shared)
      await this.serve({ port: httpPort, host: httpHost }, ["/healthz"], () => true);
    if (healthPort !== null)
      await this.serve(
        { port: healthPort },
        ["/healthz", "/"],
        (socket) => shared && reachedHttpHost(socket),
      );
  }

  close(): void {
    for (const server of this.servers) server.close();
  }

  private async serve(
    address: ListenOptions,
    healthPaths: readonly string[],
    maySeeMetrics: (socket: Socket) => boolean,
  ): Promise<void> {
    const server = createServer(async ({ url = "", socket }, response) => {
      const [path = ""] = url.split("?");
      if (path === "/metrics" && maySeeMetrics(socket)) {
        await Promise.race([this.recount(), sleep(COUNT_WAIT_MS, null, { ref: false })]);
        response
          .writeHead(200, { "content-type": this.registry.contentType })
          .end(await this.registry.metrics());
      } else if (healthPaths.includes(path)) {
        const health = this.health();
        response
          .writeHead(health.discord && health.database ? 200 : 503, { "content-type": "application/json" })
          .end(JSON.stringify(health));
      } else response.writeHead(404).end();
    });
    this.servers.push(server);
    await once(server.listen(address), "listening");
  }

  /** Counts again only if the bot has used the database since the last count, so that scrapes do not keep it awake. */
  private async recount(): Promise<void> {
    const round = this.bot?.scheduler.lastRoundAt ?? 0;
    const now = this.club.now();
    if (round === this.counted.round || Math.abs(now - this.counted.at) < MINUTE) return;
    this.counted = { round, at: now };
    // The last counts stay if this fails, and `kalah_database_up` shows the failure.
    await countClub(this.club.db).then(this.showCounts, () => {});
  }

  private health(): { discord: boolean; database: boolean } {
    const { bot } = this;
    if (!bot) return { discord: false, database: false };
    const connected = bot.heartbeat.connected().ids.length;
    return {
      discord: connected > 0 && connected === bot.client.ws.shards.size,
      database: bot.scheduler.isDatabaseUp(),
    };
  }
}
