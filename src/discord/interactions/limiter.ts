import { Semaphore, type SemaphoreInterface, withTimeout } from "async-mutex";

/** Lets a few interactions run at a time, in order, and gives up on one that would wait too long. */
export class Limiter {
  private readonly slots: SemaphoreInterface;

  constructor(concurrency: number, maxWaitMs: number) {
    this.slots = withTimeout(new Semaphore(concurrency), maxWaitMs);
  }

  /** Resolves to a function that releases the slot, or null on timeout. Releasing twice is harmless. */
  acquire(): Promise<(() => void) | null> {
    return this.slots.acquire().then(
      ([, release]) => release,
      () => null,
    );
  }
}
