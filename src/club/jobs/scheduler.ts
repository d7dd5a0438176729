import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import type { Club } from "../club.js";
import { type Claim, type ConnectedShards, claimDue, DUTY_NAMES, type DutyName, dutiesDue } from "./job.js";

export type Duties = Readonly<
  Record<DutyName, { readonly atOnce: number; run(claim: Claim): Promise<unknown> }>
>;

const TICK_MS = 250;
const MIN_GAP_MS = 25;
/** Work that has failed stands aside for this long, so that it cannot hold up the rest. */
const REST_MS = 2000;

/** Looks in the database for what is due, and does it. It remembers only what it is doing just now. */
export class Scheduler {
  private readonly underWay = new Map(DUTY_NAMES.map((name) => [name, new Map<string, Promise<void>>()]));
  private readonly resting = new Map<string, number>();
  private loop: Promise<void> | null = null;
  private stopped = false;
  private woken = false;
  /** When a round last got through to the database. */
  lastRoundAt = 0;

  constructor(
    private readonly club: Club,
    private readonly duties: Duties,
    /** Runs before each round, and says whose work to look for. */
    private readonly prepare: () => Promise<ConnectedShards>,
    private readonly log: Logger,
  ) {}

  start(): void {
    this.loop ??= this.run();
  }

  wake(): void {
    this.woken = true;
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await this.loop;
    await this.idle();
  }

  async idle(): Promise<void> {
    await Promise.all([...this.underWay.values()].flatMap((tasks) => [...tasks.values()]));
  }

  /** Starts what is due without waiting for it, and says how much that was. */
  async round(): Promise<number> {
    const watch = await this.prepare();
    if (watch.ids.length === 0) return 0;
    for (const [id, until] of this.resting) if (until <= this.club.now()) this.resting.delete(id);
    let started = 0;
    for (const name of await dutiesDue(this.club, watch)) {
      const tasks = this.underWay.get(name) as Map<string, Promise<void>>;
      const limit = this.duties[name].atOnce - tasks.size;
      const claims =
        limit > 0
          ? await claimDue(this.club, name, watch, {
              limit,
              except: [...tasks.keys(), ...this.resting.keys()],
            })
          : [];
      for (const claim of claims)
        tasks.set(
          claim.id,
          this.perform(name, claim).finally(() => tasks.delete(claim.id)),
        );
      started += claims.length;
    }
    this.lastRoundAt = this.club.now();
    return started;
  }

  private async perform(name: DutyName, claim: Claim): Promise<void> {
    try {
      await this.duties[name].run(claim);
      this.wake();
    } catch (error) {
      this.resting.set(claim.id, this.club.now() + REST_MS);
      this.log.error({ err: error, duty: name, id: claim.id }, "Due work failed, and will be tried again");
    }
  }

  private async run(): Promise<void> {
    let failing = false;
    while (!this.stopped) {
      this.woken = false;
      try {
        await this.round();
        if (failing) this.log.info("The database is back");
        failing = false;
      } catch (error) {
        // Once, rather than four times a second.
        if (!failing) this.log.error({ err: error }, "The database cannot be asked what is due");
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
