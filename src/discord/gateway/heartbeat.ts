import { type Client, Collection } from "discord.js";
import { type Club, MINUTE, SECOND } from "../../club/club.js";
import { OUTAGE_AFTER, reportAlive } from "../../club/games/outages.js";
import type { ConnectedShards } from "../../club/jobs/job.js";
import type { Reachability } from "./reachability.js";

const INTERVAL = SECOND;
/**
 * An outage that falls wholly between two probes goes unseen, so probes are more frequent when a clock is short.
 * They are this share of the time left apart, within limits.
 */
const PROBE_SHARE = 0.1;

interface Beat {
  /** When the shard was last reported alive. */
  at: number | null;
  /** All time lost before this has been given back. */
  refundedAt: number;
  /** Since when clicks may have been lost. */
  downSince: number | null;
  /** Until when the bot was up, but left the database alone. */
  restedUntil: number;
  pending: Promise<void> | null;
}

/** Records which shards are up, so that time lost to an outage is refunded before any flag falls. */
export class Heartbeat {
  private readonly beats = new Collection<number, Beat>();

  constructor(
    private readonly club: Club,
    private readonly client: Client,
    private readonly reachability: Reachability,
  ) {}

  private get count(): number {
    return this.client.options.shardCount ?? 1;
  }

  /** The shards on which a click can arrive and be answered. */
  connected(): ConnectedShards {
    const ids = [...this.client.ws.shards.keys()].filter((id) => this.reachability.isUp(id));
    return { count: this.count, ids };
  }

  /** Reports every connected shard as alive, and returns them. A near deadline makes the probes more frequent. */
  async beat(nextDeadline: number | null): Promise<ConnectedShards> {
    const quietMs =
      nextDeadline === null
        ? Number.MAX_VALUE
        : Math.min(Math.max((nextDeadline - this.club.now()) * PROBE_SHARE, OUTAGE_AFTER), MINUTE);
    for (const id of this.client.ws.shards.keys()) {
      this.noteIfDown(id);
      void this.reachability.check(id, quietMs);
    }
    const shards = this.connected();
    await Promise.all(shards.ids.map((id) => this.report(id, INTERVAL)));
    return shards;
  }

  /** The heartbeat of a resting bot, which is kept in memory. It stops at a gap, as when the host was suspended. */
  noteRest(): void {
    const now = this.club.now();
    for (const beat of this.beats.values())
      if (beat.at !== null && now - Math.max(beat.at, beat.restedUntil) < MINUTE) beat.restedUntil = now;
  }

  /** Reports a rest before the bot stops, or else the next start would take all of it for an outage. */
  async saveRest(): Promise<void> {
    for (const [id, { at, restedUntil }] of this.beats)
      if (at !== null && restedUntil - at >= MINUTE) await this.report(id, 0);
  }

  /**
   * An interaction can be the first sign that an outage is over, so this gives lost time back before it is
   * served. It makes no query if the last heartbeat is recent.
   */
  async beforeServing(shardKey: number): Promise<void> {
    const id = shardKey % this.count;
    if (!this.client.ws.shards.has(id)) return;
    this.noteIfDown(id);
    await this.report(id, 2 * INTERVAL);
  }

  /** Whether clicks can arrive right now, with all lost time given back. A flag falls only if they can. */
  async confirmUp(shardKey: number): Promise<boolean> {
    const id = shardKey % this.count;
    await this.reachability.check(id, SECOND);
    if (this.noteIfDown(id)) return false;
    const beat = this.beatOf(id);
    await beat.pending;
    await this.report(id, beat.downSince === null ? INTERVAL : 0);
    return true;
  }

  /** A click that was made at `madeAt` could not be served, so the time since then counts as an outage. */
  noteLostClick(shardKey: number, madeAt: number): void {
    this.noteDownSince(shardKey % this.count, madeAt);
  }

  private noteIfDown(id: number): boolean {
    if (this.reachability.isUp(id)) return false;
    this.noteDownSince(id, this.reachability.workedAt(id));
    return true;
  }

  private noteDownSince(id: number, since: number): void {
    const beat = this.beatOf(id);
    // Before a shard's first report, the database already knows since when it has been down.
    if (beat.at === null) return;
    beat.downSince = Math.min(beat.downSince ?? Number.POSITIVE_INFINITY, Math.max(since, beat.refundedAt));
  }

  private beatOf(id: number): Beat {
    return this.beats.ensure(id, () => ({
      at: null,
      downSince: null,
      pending: null,
      refundedAt: 0,
      restedUntil: 0,
    }));
  }

  private async report(id: number, maxAgeMs: number): Promise<void> {
    const beat = this.beatOf(id);
    const now = this.club.now();
    // A refund writes to every running game, so a short outage is refunded only once it has grown or a flag depends on it.
    const downSince =
      beat.downSince !== null && (maxAgeMs === 0 || Math.abs(now - beat.downSince) >= OUTAGE_AFTER)
        ? beat.downSince
        : null;
    if (downSince === null && beat.at !== null && Math.abs(now - beat.at) < maxAgeMs) return;
    beat.pending ??= reportAlive(this.club, { count: this.count, id }, downSince, beat.restedUntil)
      .then((refundedAt) => {
        if (refundedAt !== null || beat.at === null)
          Object.assign(beat, { refundedAt: refundedAt ?? now, downSince: null });
        beat.at = this.club.now();
      })
      .finally(() => {
        beat.pending = null;
      });
    await beat.pending;
  }
}
