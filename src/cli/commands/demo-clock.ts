import { DAY, HOUR, SECOND } from "../../club/club.js";
import { transact } from "../../db/database.js";
import { shards } from "../../db/schema.js";
import type { Bot } from "../../discord/bot.js";
import { JOBS } from "../../discord/features/jobs.js";

/** A job that is failing hides its later rows, so no step is long. */
const STEP = { least: SECOND, most: HOUR };

/** The time that the demo's bot and its stand-in for Discord share. It runs like the real one, and can skip ahead. */
export class DemoClock {
  private skipped = 0;

  constructor(private readonly realNow: () => number = Date.now) {}

  readonly now = (): number => this.realNow() + this.skipped;

  /** Moves on by 24 hours, and stops at each time at which the bot has something to do. */
  async skipDay(bot: Bot): Promise<void> {
    const goal = this.skipped + DAY;
    await settle(bot);
    while (this.skipped < goal) {
      const now = this.now();
      const waits = JOBS.map((job) => (bot.scheduler.nextDueAt(job) ?? now) - now).filter((wait) => wait > 0);
      const step = Math.max(STEP.least, Math.min(STEP.most, ...waits));
      // The demo's database has one connection, so no heartbeat can see the gap and take it for an outage.
      await transact(bot.club.db, async (tx) => {
        this.skipped = Math.min(goal, this.skipped + step);
        await tx.update(shards).set({ aliveAt: this.now() });
      });
      await settle(bot);
    }
  }
}

/** Lets the bot do everything that is due. The scheduler's own rounds go on beside these, as another process's would. */
async function settle(bot: Bot): Promise<void> {
  do {
    await bot.scheduler.idle();
    await bot.drain();
  } while ((await bot.scheduler.round()) > 0);
  // A round starts probes without waiting for them, and the clock must not move under one.
  await Promise.all([bot.scheduler.idle(), bot.drain()]);
}
