import { type Client, Status } from "discord.js";
import { type Club, SECOND } from "../club/club.js";
import type { Watch } from "../club/due.js";
import { reportAlive } from "../club/outages.js";

const BEAT = SECOND;

/** Tells the database which shards can take clicks, so that an outage is given back before any flag falls. */
export class Pulse {
  private readonly beats = new Map<number, { at: number; done: Promise<void>; pending: boolean }>();

  constructor(
    private readonly club: Club,
    private readonly client: Client,
  ) {}

  connected(): Watch {
    const ready = this.client.ws.shards.filter(({ status }) => status === Status.Ready);
    return { count: this.client.options.shardCount ?? 1, ids: [...ready.keys()] };
  }

  /** Reports every connected shard, and returns them. */
  async beat(): Promise<Watch> {
    const watch = this.connected();
    await Promise.all(watch.ids.map((id) => this.report(id, BEAT)));
    return watch;
  }

  /** Costs nothing while the beat is steady. A click can be the first sign that an outage is over. */
  async beforeServing(shardKey: number): Promise<void> {
    const id = shardKey % (this.client.options.shardCount ?? 1);
    if (this.client.ws.shards.has(id)) await this.report(id, 2 * BEAT);
  }

  private report(id: number, freshMs: number): Promise<void> | undefined {
    const last = this.beats.get(id) ?? {
      at: Number.NEGATIVE_INFINITY,
      done: Promise.resolve(),
      pending: false,
    };
    const now = this.club.now();
    if (Math.abs(now - last.at) < freshMs) return undefined;
    if (last.pending) return last.done;
    const beat = {
      at: last.at,
      pending: true,
      done: reportAlive(this.club, { count: this.client.options.shardCount ?? 1, id }),
    };
    beat.done = beat.done
      .then(() => {
        beat.at = now;
      })
      .finally(() => {
        beat.pending = false;
      });
    this.beats.set(id, beat);
    return beat.done;
  }
}
