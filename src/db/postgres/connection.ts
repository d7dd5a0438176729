import type pg from "pg";
import { DatabaseProblem } from "../database.js";
import type { Limits } from "./limits.js";
import { queryProblem } from "./problems.js";

/** An open connection, on which no query waits for ever. */
export class Connection {
  /** When the server last answered, by `performance.now()`. */
  answeredAt = performance.now();
  /** Called when this connection is found dead, with the time at which its unanswered query was sent. */
  onSilence: (since: number, problem: Error) => void = () => {};
  private failure: Error | null = null;
  private pending = 0;
  private statementMs: number;
  private keepAlive: NodeJS.Timeout | undefined;

  constructor(
    private readonly client: pg.Client,
    private readonly limits: Limits,
  ) {
    this.statementMs = limits.statementMs;
    // Without a listener, this event would crash Node. The next query reports it.
    client.on("error", (error) => {
      this.failure ??= queryProblem(error);
    });
    // pg waits for the server to close its side too, which a dead one never does.
    const { stream } = client.connection;
    stream.once("finish", () => stream.destroy());
  }

  async query(config: pg.QueryConfig, values?: unknown[]): Promise<pg.QueryResult> {
    if (this.failure) throw this.failure;
    const [sentAt, limitMs] = [performance.now(), this.statementMs + this.limits.graceMs];
    let isOver = false;
    // If it was this process that stalled, the answer may be waiting unread, so let I/O run before giving up.
    const timer = setTimeout(() => setImmediate(() => isOver || this.giveUp(sentAt, limitMs)), limitMs);
    this.pending++;
    try {
      const result = await this.client.query(config, values);
      this.answeredAt = performance.now();
      return result;
    } catch (error) {
      const problem = queryProblem(error as Error);
      // Remember a fatal error, because the rollback that follows fails too and would hide the cause.
      if ((error as pg.DatabaseError).severity === "FATAL") this.failure ??= problem;
      throw this.failure ?? problem;
    } finally {
      isOver = true;
      this.pending--;
      clearTimeout(timer);
    }
  }

  /** Raises the limits until the transaction ends and `endLongWork` is called. */
  async beginLongWork(): Promise<void> {
    const { longStatementMs, longLockMs, abandonedMs } = this.limits;
    await this.query({
      text: `set local statement_timeout = ${longStatementMs}; set local lock_timeout = ${longLockMs}`,
    });
    this.statementMs = longStatementMs;
    // Ping while waiting on a slow file. The idle limit can then stay short, so that a vanished host soon loses its
    // locks.
    this.keepAlive ??= setInterval(() => {
      if (this.pending === 0) this.query({ text: "select" }).catch(() => {});
    }, abandonedMs / 5);
  }

  endLongWork(): void {
    clearInterval(this.keepAlive);
    this.keepAlive = undefined;
    this.statementMs = this.limits.statementMs;
  }

  /** Closes the socket at once. The queries under way fail with `problem`. */
  destroy(problem: Error): void {
    this.failure ??= problem;
    this.client.connection.stream.destroy();
  }

  private giveUp(sentAt: number, limitMs: number): void {
    const problem = new DatabaseProblem(
      `Postgres did not answer for ${limitMs / 1000} s, so the connection was dropped: check the network, and any proxy or pooler in between.`,
    );
    this.destroy(problem);
    this.onSilence(sentAt, problem);
  }
}
