const NODES_PER_CLOCK_CHECK = 64;

/**
 * A search's deadline. The clock receives the node count, so a script can measure time in nodes and get
 * repeatable results.
 */
export class Budget {
  nodes = 0;
  spent = false;
  private deadline = 0;

  constructor(private readonly clock: (nodes: number) => number = () => performance.now()) {}

  now(): number {
    return this.clock(this.nodes);
  }

  setDeadline(deadline: number): void {
    this.deadline = deadline;
    this.spent = false;
  }

  /** Counts a node, and says whether the time is up. */
  tick(): boolean {
    this.nodes += 1;
    if (this.nodes % NODES_PER_CLOCK_CHECK === 0 && this.now() >= this.deadline) this.spent = true;
    return this.spent;
  }
}
