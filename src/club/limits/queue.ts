import { Semaphore, type SemaphoreInterface, withTimeout } from "async-mutex";
import { succeed } from "../../kalah/result.js";
import { type ClubResult, refuse } from "../refusal.js";

export interface QueueLimits {
  /** How many may have their turn at once. */
  readonly slots: number;
  /** How many places one person may hold, waiting or at work. Nobody waits behind more than these of theirs. */
  readonly placesEach: number;
  readonly maxWaitMs: number;
}

/** Gives out turns in the order of asking. However often one person asks, they hold only their few places. */
export class FairQueue {
  private readonly slots: SemaphoreInterface;
  private readonly places = new Map<string, number>();

  constructor(private readonly limits: QueueLimits) {
    this.slots = withTimeout(new Semaphore(limits.slots), limits.maxWaitMs);
  }

  /** Waits for the person's turn, and returns the function that ends it. Calling that twice is harmless. */
  async enter(personId: string): Promise<ClubResult<() => void>> {
    if ((this.places.get(personId) ?? 0) >= this.limits.placesEach) return refuse("one-at-a-time");
    this.count(personId, 1);
    const slot = await this.slots.acquire().catch(() => null);
    let hasLeft = false;
    const leave = (): void => {
      if (!hasLeft) this.count(personId, -1);
      hasLeft = true;
      slot?.[1]();
    };
    if (slot) return succeed(leave);
    leave();
    return refuse("busy");
  }

  private count(personId: string, change: 1 | -1): void {
    const held = (this.places.get(personId) ?? 0) + change;
    if (held > 0) this.places.set(personId, held);
    else this.places.delete(personId);
  }
}
