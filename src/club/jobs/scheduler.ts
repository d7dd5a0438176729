import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import type { Club } from "../club.js";
import type { Claim, ConnectedShards, Job } from "./job.js";
import { claimDue, dueJobs } from "./job.js";

const TICK_MS = 250;
/** The shortest pause between rounds, however often the scheduler is woken. */
const MIN_GAP_MS = 25;
/** After this long without a round, the database counts as down. */
const DATABASE_DOWN_AFTER_MS = 10_000;

export interface SchedulerParts<Services> {
  readonly club: Club;
  readonly log: Logger;
  readonly jobs: readonly Job<Services>[];
  readonly services: Services;
  /** Runs before each round, and returns the shards whose rows this process is responsible for. */
  beforeRound(): Promise<ConnectedShards>;
}

/** What one job is doing in this process, by row id. */
interface JobState {
  readonly running: Map<string, Promise<void>>;
  readonly backedOffUntil: Map<string, number>;
}

/** Asks the database which jobs are due, and runs them. Nothing is lost if the process ends. */
export class Scheduler<Services> {
  private readonly states: ReadonlyMap<Job<Services>, JobState>;
  private loop: Promise<void> | null = null;
  private stopped = false;
  private woken = false;
  /** When a round last queried the database successfully. */
  lastRoundAt = 0;

  constructor(private readonly parts: SchedulerParts<Services>) {
    this.states = new Map(parts.jobs.map((job) => [job, { running: new Map(), backedOffUntil: new Map() }]));
  }

  start(): void {
    this.loop ??= this.runRounds();
  }

  isDatabaseUp(): boolean {
    return this.parts.club.now() - this.lastRoundAt < DATABASE_DOWN_AFTER_MS;
  }

  /** Brings the next round forward. */
  wake(): void {
    this.woken = true;
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await this.loop;
    await this.idle();
  }

  /** Waits for the runs under way. */
  async idle(): Promise<void> {
    await Promise.all([...this.states.values()].flatMap(({ running }) => [...running.values()]));
  }

  /** Starts what is due without waiting for it, and returns how many runs that was. */
  async round(): Promise<number> {
    const { club, jobs, beforeRound } = this.parts;
    const shards = await beforeRound();
    let started = 0;
    for (const job of await dueJobs(club, jobs, shards)) started += await this.startRuns(job, shards);
    this.lastRoundAt = club.now();
    return started;
  }

  private async startRuns(job: Job<Services>, shards: ConnectedShards): Promise<number> {
    const { club, log, services } = this.parts;
    const { running, backedOffUntil } = this.states.get(job) as JobState;
    for (const [id, until] of backedOffUntil) if (until <= club.now()) backedOffUntil.delete(id);
    const limit = job.concurrency - running.size;
    if (limit <= 0) return 0;
    const claims = await claimDue(club, job, shards, {
      limit,
      except: [...running.keys(), ...backedOffUntil.keys()],
    });
    const run = async (claim: Claim): Promise<void> => {
      try {
        await job.run(services, claim);
        this.wake();
      } catch (error) {
        backedOffUntil.set(claim.id, club.now() + job.backOffMs);
        log.error({ err: error, job: job.name, id: claim.id }, "A job failed, and will be tried again");
      }
    };
    for (const claim of claims)
      running.set(
        claim.id,
        run(claim).finally(() => running.delete(claim.id)),
      );
    return claims.length;
  }

  private async runRounds(): Promise<void> {
    const { log } = this.parts;
    let failing = false;
    while (!this.stopped) {
      this.woken = false;
      try {
        await this.round();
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
