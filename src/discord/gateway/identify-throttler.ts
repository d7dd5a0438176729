import { setTimeout as sleep } from "node:timers/promises";
import { Mutex } from "async-mutex";
import type { Logger } from "pino";
import { type Club, MINUTE, SECOND } from "../../club/club.js";
import { claimIdentify } from "../../club/servers/identifies.js";

interface IdentifyLimits {
  /** The least time between two identifies of one bucket. */
  readonly gapMs: number;
  /** How long to wait for the database. */
  readonly queryMs: number;
  /** How long to wait for a turn while other processes keep taking them. */
  readonly turnMs: number;
}

/** The gap is Discord's 5 seconds, plus a margin for an identify that is slow to arrive. */
const LIMITS: IdentifyLimits = { gapMs: 5.5 * SECOND, queryMs: 3 * SECOND, turnMs: 5 * MINUTE };

/**
 * Shares Discord's identify rate among processes. When a limit runs out, the shard goes ahead: at worst Discord
 * answers Invalid Session, and discord.js tries again.
 */
export class SharedIdentifyThrottler {
  private readonly buckets = new Map<number, { queue: Mutex; lastAt: number }>();

  constructor(
    private readonly club: Club,
    private readonly log: Logger,
    private readonly maxConcurrency: number,
    private readonly limits: IdentifyLimits = LIMITS,
  ) {}

  /** Rejects if `signal` aborts, as discord.js expects. */
  waitForIdentify(shard: number, signal: AbortSignal): Promise<void> {
    const key = shard % this.maxConcurrency;
    const bucket = this.buckets.get(key) ?? { queue: new Mutex(), lastAt: Number.NEGATIVE_INFINITY };
    this.buckets.set(key, bucket);
    return bucket.queue.runExclusive(async () => {
      // This process keeps its own shards apart even without the database.
      await sleep(Math.max(0, bucket.lastAt + this.limits.gapMs - performance.now()), null, { signal });
      await this.waitForTurn(shard, key, signal);
      signal.throwIfAborted();
      bucket.lastAt = performance.now();
    });
  }

  private async waitForTurn(shard: number, key: number, signal: AbortSignal): Promise<void> {
    for (let leftMs = this.limits.turnMs; leftMs > 0; ) {
      const waitMs = Math.min(leftMs, await this.claim(shard, key));
      if (waitMs === 0) return;
      if (leftMs === this.limits.turnMs) this.log.info({ shard }, "A shard waits for its turn to log in");
      await sleep(waitMs, null, { signal });
      leftMs -= waitMs;
    }
    this.log.warn({ shard }, "A shard got no turn to log in, and goes ahead without one");
  }

  private async claim(shard: number, key: number): Promise<number> {
    const { gapMs, queryMs } = this.limits;
    const tooSlow = async (): Promise<never> => {
      await sleep(queryMs, null, { ref: false });
      throw new Error(`The database did not answer in ${queryMs} ms.`);
    };
    try {
      return await Promise.race([claimIdentify(this.club, key, gapMs), tooSlow()]);
    } catch (error) {
      this.log.warn({ err: error, shard }, "A shard logs in without asking the database for its turn");
      return 0;
    }
  }
}
