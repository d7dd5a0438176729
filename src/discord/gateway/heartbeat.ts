import { type Client, DiscordAPIError, HTTPError, type REST, Routes, Status } from "discord.js";
import { type Club, SECOND } from "../../club/club.js";
import { OUTAGE_AFTER, reportAlive, reportUnreachable } from "../../club/games/outages.js";
import type { ConnectedShards } from "../../club/jobs/job.js";

const INTERVAL = SECOND;
/** Within this time, discord.js notices a dead connection by itself. */
const MAX_UNNOTICED_OUTAGE = 90 * SECOND;

/** Records which shards are connected, so that time lost to an outage is refunded before any flag falls. */
export class Heartbeat {
  private readonly beats = new Map<number, { at: number; pending: Promise<void> | null }>();
  private lastContactAt = 0;
  private unreachable = false;
  private probe: Promise<void> | null = null;

  /** `rest` gives up quickly, and does not retry. */
  constructor(
    private readonly club: Club,
    private readonly client: Client,
    private readonly rest: REST,
  ) {}

  private get count(): number {
    return this.client.options.shardCount ?? 1;
  }

  connected(): ConnectedShards {
    const ready = this.client.ws.shards.filter(({ status }) => status === Status.Ready);
    return { count: this.count, ids: this.unreachable ? [] : [...ready.keys()] };
  }

  /** Reports every connected shard as alive, and returns them. */
  async beat(): Promise<ConnectedShards> {
    if (this.unreachable) await this.isReachable();
    const shards = this.connected();
    await Promise.all(shards.ids.map((id) => this.report(id, INTERVAL)));
    return shards;
  }

  /**
   * An interaction can be the first sign that an outage is over, so this reports its shard as alive. It makes
   * no query if the last heartbeat is recent.
   */
  async beforeServing(shardKey: number): Promise<void> {
    this.noteContact();
    if (this.client.ws.shards.has(shardKey % this.count))
      await this.report(shardKey % this.count, 2 * INTERVAL);
  }

  /** A network that dies silently leaves the socket looking open, so this is checked before a flag falls. */
  async isReachable(): Promise<boolean> {
    if (this.club.now() - this.lastContactAt >= OUTAGE_AFTER || this.unreachable) {
      this.probe ??= this.pingDiscord().finally(() => {
        this.probe = null;
      });
      await this.probe;
    }
    return !this.unreachable;
  }

  private noteContact(): void {
    this.lastContactAt = this.club.now();
    this.unreachable = false;
  }

  private async pingDiscord(): Promise<void> {
    const responded = await this.rest.get(Routes.gateway(), { auth: false }).then(
      () => true,
      (error) => error instanceof DiscordAPIError || error instanceof HTTPError,
    );
    if (responded) return this.noteContact();
    const { count, ids } = this.connected();
    this.unreachable = true;
    await Promise.allSettled([...this.beats.values()].map(({ pending }) => pending));
    this.beats.clear();
    const since = Math.max(this.lastContactAt, this.club.now() - MAX_UNNOTICED_OUTAGE);
    for (const id of ids) await reportUnreachable(this.club, { count, id }, since);
  }

  private async report(id: number, maxAgeMs: number): Promise<void> {
    const beat = this.beats.get(id) ?? { at: Number.NEGATIVE_INFINITY, pending: null };
    this.beats.set(id, beat);
    if (Math.abs(this.club.now() - beat.at) < maxAgeMs) return;
    beat.pending ??= reportAlive(this.club, { count: this.count, id })
      .then(() => {
        beat.at = this.club.now();
      })
      .finally(() => {
        beat.pending = null;
      });
    await beat.pending;
  }
}
