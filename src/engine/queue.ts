interface Waiting {
  readonly ms: number;
  readonly dueAt: number;
  readonly start: (ms: number) => void;
}

const MIN_MS = 20;

/**
 * Gives out turns on the workers, the earliest due first. A search cannot be interrupted, so each gets only as much
 * time as lets everybody behind it finish when they are due.
 */
export class SearchQueue {
  private readonly waiting: Waiting[] = [];
  private running = 0;

  constructor(
    private readonly workers: number,
    private readonly now: () => number = () => performance.now(),
  ) {}

  /** Searches under way or waiting. */
  get load(): number {
    return this.running + this.waiting.length;
  }

  /** Calls `search` with at most `ms`, aiming to have its result `withinMs` from now. */
  async run<T>(ms: number, withinMs: number, search: (ms: number) => Promise<T>): Promise<T> {
    const given = await new Promise<number>((start) => {
      const dueAt = this.now() + withinMs;
      this.waiting.splice(this.waiting.findLastIndex((other) => other.dueAt <= dueAt) + 1, 0, {
        ms,
        dueAt,
        start,
      });
      this.startNext();
    });
    try {
      return await search(given);
    } finally {
      this.running -= 1;
      this.startNext();
    }
  }

  private startNext(): void {
    const [next] = this.waiting;
    if (!next || this.running >= this.workers) return;
    const now = this.now();
    const share = this.waiting.reduce(
      (least, { dueAt }, place) => Math.min(least, (dueAt - now) / Math.ceil((place + 1) / this.workers)),
      next.ms,
    );
    this.waiting.shift();
    this.running += 1;
    next.start(Math.max(share, Math.min(next.ms, MIN_MS)));
  }
}
