import { setTimeout as sleep } from "node:timers/promises";
import {
  type Client,
  Collection,
  Events,
  GatewayOpcodes,
  type REST,
  Routes,
  Status,
  type WebSocketShard,
} from "discord.js";
import type { Logger } from "pino";
import { SECOND } from "../../club/club.js";
import type { Traffic } from "./rest.js";

export const PROBE_TIMEOUT_MS = 3000;
const ACK_POLL_MS = 10;
/** What `WebSocketShard.ping` holds until Discord acknowledges a heartbeat. */
const NO_PING = -1;

/** One way to Discord: its REST API, or a shard's gateway connection. */
interface Path {
  readonly name: string;
  /** When it last carried something. */
  workedAt: number;
  /** Whether a probe has gone unanswered since then. */
  failing: boolean;
  probedAt: number;
  probe: Promise<void> | null;
}

interface ReachabilityParts {
  readonly client: Client;
  /** Gives up after `PROBE_TIMEOUT_MS`, and does not retry. */
  readonly rest: REST;
  readonly traffic: Traffic;
  readonly log: Logger;
  now(): number;
}

/**
 * Knows whether a click could arrive and be answered. A connection that has died silently still looks open,
 * so a path that has been quiet is probed.
 */
export class Reachability {
  private readonly api = newPath("Discord's REST API");
  private readonly gateways = new Collection<number, Path & { sequence: number | null }>();

  constructor(private readonly parts: ReachabilityParts) {
    parts.client.on(Events.Raw, ({ s }: { s: number }, id: number) => {
      const gateway = this.gatewayOf(id);
      gateway.sequence = s;
      this.noteWorking(gateway, parts.now());
    });
  }

  isUp(id: number): boolean {
    const shard = this.parts.client.ws.shards.get(id);
    if (shard?.status !== Status.Ready) return false;
    this.takeAck(shard);
    this.takeAnswer();
    return !this.api.failing && !this.gatewayOf(id).failing;
  }

  /** The latest time at which the shard is known to have been up. */
  workedAt(id: number): number {
    return Math.min(this.api.workedAt, this.gatewayOf(id).workedAt);
  }

  /** Probes whichever of the shard's paths has neither worked nor been probed in the last `maxAgeMs`. */
  async check(id: number, maxAgeMs: number): Promise<void> {
    const shard = this.parts.client.ws.shards.get(id);
    if (shard?.status !== Status.Ready) return;
    this.takeAck(shard);
    this.takeAnswer();
    await Promise.all([
      this.probeIfQuiet(this.api, maxAgeMs, () => this.askApi()),
      this.probeIfQuiet(this.gatewayOf(id), maxAgeMs, () => this.askGateway(shard)),
    ]);
  }

  /** Waits for the probes under way. */
  async idle(): Promise<void> {
    await Promise.all([this.api, ...this.gateways.values()].map(({ probe }) => probe));
  }

  private probeIfQuiet(path: Path, maxAgeMs: number, ask: () => Promise<boolean>): Promise<void> | null {
    const { now, log } = this.parts;
    const isRecent = (at: number): boolean => Math.abs(now() - at) < (path.failing ? 2 * SECOND : maxAgeMs);
    if (isRecent(path.workedAt)) return null;
    if (path.probe || isRecent(path.probedAt)) return path.probe;
    path.probedAt = now();
    path.probe = ask().then((answered) => {
      path.probe = null;
      if (answered || path.failing) return;
      path.failing = true;
      log.warn(`${path.name} is not answering, so clocks are stopped until it does`);
    });
    return path.probe;
  }

  private async askApi(): Promise<boolean> {
    const { rest, traffic } = this.parts;
    const before = traffic.answeredAt;
    // `Traffic` records whether Discord answered. An answer to any other request counts too.
    await rest.get(Routes.gateway(), { auth: false }).catch(() => {});
    this.takeAnswer();
    return traffic.answeredAt !== before;
  }

  /** An early heartbeat is allowed where necessary, and is acknowledged like any other (events/gateway.mdx). */
  private async askGateway(shard: WebSocketShard): Promise<boolean> {
    const gateway = this.gatewayOf(shard.id);
    const before = gateway.workedAt;
    shard.send({ op: GatewayOpcodes.Heartbeat, d: gateway.sequence });
    // Counted in polls, so that a stall of our own process is not taken for silence.
    for (let waited = 0; waited < PROBE_TIMEOUT_MS && gateway.workedAt === before; waited += ACK_POLL_MS) {
      await sleep(ACK_POLL_MS);
      this.takeAck(shard);
    }
    return gateway.workedAt !== before;
  }

  /** discord.js has no event for an acknowledgement, but sets `ping` at each. */
  private takeAck(shard: WebSocketShard): void {
    if (shard.ping === NO_PING) return;
    shard.ping = NO_PING;
    this.noteWorking(this.gatewayOf(shard.id), this.parts.now());
  }

  private takeAnswer(): void {
    const { answeredAt } = this.parts.traffic;
    if (answeredAt !== this.api.workedAt) this.noteWorking(this.api, answeredAt);
  }

  private noteWorking(path: Path, at: number): void {
    if (path.failing) this.parts.log.info(`${path.name} is answering again`);
    path.workedAt = at;
    path.failing = false;
  }

  private gatewayOf(id: number): Path & { sequence: number | null } {
    return this.gateways.ensure(id, () => ({ ...newPath(`The gateway of shard ${id}`), sequence: null }));
  }
}

function newPath(name: string): Path {
  const never = Number.NEGATIVE_INFINITY;
  return { name, workedAt: never, failing: false, probedAt: never, probe: null };
}
