import type { Logger } from "pino";
import { type Club, SECOND } from "../club.js";
import type { Claim, ConnectedShards, DueRow, Job, Shares } from "./job.js";
import { claimRows, dueRows } from "./job.js";

/** Runs one job for the rows that are due, within its concurrency and its shares. */
export class JobRunner<Services> {
  private readonly running = new Map<DueRow, Promise<void>>();
  private readonly failedAt = new Map<string, number>();
  /** The time up to which the job has used its `perSecond`. */
  private pacedTo = 0;

  constructor(
    readonly job: Job<Services>,
    private readonly parts: {
      readonly club: Club;
      readonly log: Logger;
      readonly services: Services;
      readonly slowdown?: number;
    },
    private readonly onFinished: () => void,
  ) {}

  /** Waits for the runs under way. */
  async idle(): Promise<void> {
    await Promise.all(this.running.values());
  }

  /** Starts what is due without waiting for it, and returns how many runs that was. */
  async startDue(shards: ConnectedShards): Promise<number> {
    const { job, failedAt } = this;
    const { club, slowdown = 1 } = this.parts;
    for (const [id, at] of failedAt) if (Math.abs(club.now() - at) >= job.backOffMs) failedAt.delete(id);
    const gapMs = job.perSecond
      ? (slowdown * SECOND * shards.count) / (shards.ids.length * job.perSecond)
      : 0;
    const now = club.now();
    // At most a second's worth of runs is saved up.
    this.pacedTo = Math.min(now, Math.max(this.pacedTo, now - Math.max(SECOND, gapMs)));
    const allowed = gapMs ? Math.floor((now - this.pacedTo) / gapMs) : job.concurrency;
    const chosen = await this.choose(shards, Math.min(job.concurrency, this.running.size + allowed));
    const claims = await claimRows(club, job, [...chosen.keys()]);
    this.pacedTo += claims.length * gapMs;
    for (const claim of claims) {
      const row = chosen.get(claim.id) as DueRow;
      this.running.set(
        row,
        this.run(claim).finally(() => this.running.delete(row)),
      );
    }
    return claims.length;
  }

  /** Asks again whenever a share fills up, because its backlog may hide other servers' rows. */
  private async choose(shards: ConnectedShards, most: number): Promise<Map<string, DueRow>> {
    const { job } = this;
    const taken = [...this.running.keys()];
    const chosen = new Map<string, DueRow>();
    const isFull = (key: keyof Shares, value: string | null): boolean =>
      job.shares !== undefined && taken.filter((row) => row[key] === value).length >= job.shares[key];
    const full = (key: keyof Shares): string[] =>
      taken.flatMap((row) => (isFull(key, row[key]) ? (row[key] ?? []) : []));

    while (taken.length < most) {
      const limit = most - taken.length;
      const id = [...taken.map((row) => row.id), ...this.failedAt.keys()];
      const except = { id, channel: full("channel"), server: full("server") };
      const rows = await dueRows(this.parts.club, job, shards, limit, except);
      for (const row of rows) {
        if (isFull("channel", row.channel) || isFull("server", row.server)) continue;
        taken.push(row);
        chosen.set(row.id, row);
      }
      if (rows.length < limit) break;
    }
    return chosen;
  }

  private async run(claim: Claim): Promise<void> {
    const { club, log, services } = this.parts;
    try {
      await this.job.run(services, claim);
    } catch (error) {
      this.failedAt.set(claim.id, club.now());
      log.error({ err: error, job: this.job.name, id: claim.id }, "A job failed, and will be tried again");
    }
    this.onFinished();
  }
}
