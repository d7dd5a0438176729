import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Club } from "../../club/club.js";
import type { Bot } from "../../discord/bot.js";
import type { InteractionStatus } from "../../discord/interactions/dispatcher.js";

/** Serves /healthz and /metrics. */
export class Monitor {
  /** Null until the bot has been made. */
  bot: Bot | null = null;
  private readonly registry = new Registry();
  private readonly interactions: Histogram<"verdict">;

  constructor(club: Club) {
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
  }

  observe(status: InteractionStatus, seconds: number): void {
    this.interactions.observe({ verdict: status }, seconds);
  }

  async listen(port: number, host: string): Promise<Server> {
    const server = createServer(async ({ url }, response) => {
      if (url === "/metrics")
        response
          .writeHead(200, { "content-type": this.registry.contentType })
          .end(await this.registry.metrics());
      else if (url === "/healthz") {
        const health = this.health();
        response
          .writeHead(health.discord && health.database ? 200 : 503, { "content-type": "application/json" })
          .end(JSON.stringify(health));
      } else response.writeHead(404).end();
    });
    await once(server.listen(port, host), "listening");
    return server;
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
