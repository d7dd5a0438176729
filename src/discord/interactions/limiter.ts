/** Lets a few through at a time, and turns away whoever would have to wait too long. */
export class Limiter {
  private inside = 0;
  private readonly waiting = new Set<() => void>();

  constructor(
    private readonly room: number,
    private readonly patienceMs: number,
  ) {}

  /** Resolves to the way out, which may be called more than once, or to null. */
  enter(): Promise<(() => void) | null> {
    if (this.inside < this.room) return Promise.resolve(this.admit());
    return new Promise((resolve) => {
      const turn = (): void => {
        clearTimeout(timer);
        resolve(this.admit());
      };
      const timer = setTimeout(() => {
        this.waiting.delete(turn);
        resolve(null);
      }, this.patienceMs);
      this.waiting.add(turn);
    });
  }

  private admit(): () => void {
    this.inside += 1;
    let left = false;
    return () => {
      if (left) return;
      left = true;
      this.inside -= 1;
      const [next] = this.waiting;
      if (next && this.waiting.delete(next)) next();
    };
  }
}
