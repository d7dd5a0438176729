import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { type Club, HOUR } from "../club.js";
import type { ConnectedShards, Job } from "./job.js";
import { nextDueTimesOf } from "./job.js";
import { JobRunner } from "./runner.js";

const TICK_MS = 250;
/** The shortest pause between rounds, however often the scheduler is woken. */
const MIN_GAP_MS = 25;
/** Even a resting scheduler looks this often, in case something else has written to the database. */
const MAX_REST = 6 * HOUR;
/** After this long without an answer, the database counts as down. */
const DATABASE_DOWN_AFTER_MS = 10_000;

export interface SchedulerParts<Services> {
  readonly club: Club;
  readonly log: Logger;
  readonly jobs: readonly Job<Services>[];
  readonly services: Services;
  /** What every job's `perSecond` is divided by. */
  readonly slowdown?: number;
  /** Runs before each round, and returns the shards whose rows this process is responsible for. */
  beforeRound(): Promise<ConnectedShards>;
  /** Whether rounds may stop until a job is due or `endRest` is called. Left out, they never do. */
  mayRest?(): boolean;
  /** Runs in place of each round that a rest leaves out. */
  whileResting?(): void;
}

/** Asks the database which jobs are due, and runs them. Nothing is lost if the process ends. */
export class Scheduler<Services> {
  private readonly runners: readonly JobRunner<Services>[];
  private readonly nextDueTimes: ReturnType<typeof nextDueTimesOf<Job<Services>>>;
  private dueTimes = new Map<Job<Services>, number>();
  private loop: Promise<void> | null = null;
  private stopped = false;
  private woken = false;
  /** Whether something may have been written since the last round began. */
  private changed = true;
  /** When the first round since the last successful one began. */
  private askingSince: number | null = Number.NEGATIVE_INFINITY;
  /** When a round last queried the database successfully. */
  lastRoundAt = 0;

  constructor(private readonly parts: SchedulerParts<Services>) {
    this.nextDueTimes = nextDueTimesOf(parts.jobs);
    this.runners = parts.jobs.map(
      (job) => new JobRunner(job, parts, () => (job.unhurried ? this.endRest() : this.wake())),
    );
  }

  start(): void {
    this.loop ??= this.runRounds();
  }

  isDatabaseUp(): boolean {
    return this.askingSince === null || this.parts.club.now() - this.askingSince < DATABASE_DOWN_AFTER_MS;
  }

  /** As of the last round. Null if no row is waiting for this job. */
  nextDueAt(job: Job<Services>): number | null {
    return this.dueTimes.get(job) ?? null;
  }

  /** Brings the next round forward. */
  wake(): void {
    this.woken = true;
    this.endRest();
  }

  /** Makes sure that there is another round, because a due time may have been set. */
  endRest(): void {
    this.changed = true;
  }

  /** True while a round could find nothing to do. Then the database is left alone, and may sleep. */
  isResting(): boolean {
    const { club, mayRest } = this.parts;
    if (this.changed || this.askingSince !== null || !mayRest?.()) return false;
    return club.now() < Math.min(this.lastRoundAt + MAX_REST, ...this.dueTimes.values());
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await this.loop;
    await this.idle();
  }

  /** Waits for the runs under way. */
  async idle(): Promise<void> {
    await Promise.all(this.runners.map((runner) => runner.idle()));
  }

  /** Starts what is due without waiting for it, and returns how many runs that was. */
  async round(): Promise<number> {
    const { club, beforeRound } = this.parts;
    this.changed = false;
    this.askingSince ??= club.now();
    const shards = await beforeRound();
    this.dueTimes = await this.nextDueTimes(club, shards);
    // The due times say nothing of a shard that is not connected.
    if (shards.ids.length < shards.count) this.endRest();
    let started = 0;
    for (const runner of this.runners) {
      const dueAt = this.nextDueAt(runner.job);
      if (dueAt !== null && dueAt <= club.now()) started += await runner.startDue(shards);
    }
    this.askingSince = null;
    this.lastRoundAt = club.now();
    return started;
  }

  private async runRounds(): Promise<void> {
    const { log } = this.parts;
    let failing = false;
    while (!this.stopped) {
      this.woken = false;
      try {
        if (this.isResting()) this.parts.whileResting?.();
        else await this.round();
        if (failing) log.info("The database is back");
        failing = false;
      } catch (error) {
        // Logged once, rather than four times a second.
        if (!failing) log.error({ err: error }, "The database cannot be asked what is due");
        failing = true;
      }
      let waited = 0;
      do {
        await sleep(MIN_GAP_MS);
        waited += MIN_GAP_MS;
      } while (waited < TICK_MS && !this.woken && !this.stopped);
    }
  }
}
