import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { DatabaseProblem } from "../database.js";
import { Connection } from "./connection.js";
import type { Limits } from "./limits.js";
import { connectionProblem, isFull } from "./problems.js";
import { RETRY_WHEN_FULL_MS, type Server } from "./server.js";

const MAX_CONNECTIONS = 10;
/** How long the pool stays small after the server has refused it a connection. */
const SHRUNK_MS = 10_000;
/** How long closing waits for the queries under way. */
const CLOSE_MS = 2000;

/** Wraps pg's pool to keep it within the server's connection limit, and to drop connections that have gone silent. */
export class ConnectionPool {
  private readonly pool: pg.Pool;
  private readonly connections = new Map<pg.ClientBase, Connection>();
  private readonly size: number;
  private regrow: NodeJS.Timeout | undefined;

  /** `setUp` is SQL to run on each new connection. */
  constructor(
    server: Server,
    private readonly limits: Limits,
    setUp: string | null,
  ) {
    // Leave one connection for `kalah backup`, `kalah doctor` or the process that replaces this one.
    this.size = Math.max(1, Math.min(MAX_CONNECTIONS, server.connectionLimit - 1));
    this.pool = new pg.Pool({
      ...server.route,
      max: this.size,
      pipeline: server.isPooled,
      connectionTimeoutMillis: limits.connectMs,
      idleTimeoutMillis: limits.idleMs,
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
      application_name: "kalah",
      onConnect: async (client) => {
        const connection = this.adopt(client as pg.Client);
        if (setUp) await connection.query({ text: setUp });
      },
    });
    // An unused connection that drops is no fault. Without a listener, this event would crash Node.
    this.pool.on("error", () => {});
  }

  async use<T>(work: (connection: Connection) => Promise<T>): Promise<T> {
    const client = await this.acquire();
    try {
      const result = await work(this.connections.get(client) as Connection);
      client.release();
      return result;
    } catch (error) {
      // Discard the connection, because it may be broken or still inside a transaction.
      client.release(true);
      throw error;
    }
  }

  async close(): Promise<void> {
    clearTimeout(this.regrow);
    const closed = new DatabaseProblem("The database was closed while a query was under way.");
    await Promise.race([this.pool.end(), sleep(CLOSE_MS, null, { ref: false })]);
    for (const connection of this.connections.values()) connection.destroy(closed);
  }

  private adopt(client: pg.Client): Connection {
    const connection = new Connection(client, this.limits);
    this.connections.set(client, connection);
    client.once("end", () => this.connections.delete(client));
    // Connections tend to die together, so drop all that have been silent as long. Finding each out would take minutes.
    connection.onSilence = (since, problem) => {
      for (const other of this.connections.values()) if (other.answeredAt <= since) other.destroy(problem);
    };
    return connection;
  }

  private async acquire(): Promise<pg.PoolClient> {
    const { pool, limits } = this;
    const deadline = performance.now() + limits.connectMs;
    for (;;) {
      try {
        return await pool.connect();
      } catch (error) {
        if ((error as Error).message === "timeout exceeded when trying to connect") {
          throw new DatabaseProblem(
            `No connection to Postgres came free in ${limits.connectMs / 1000} s (the pool holds ${pool.options.max}): check the load on Postgres, and the network.`,
          );
        }
        if (!isFull(error) || performance.now() > deadline) throw connectionProblem(error);
        this.shrink();
        if (pool.totalCount === 0) await sleep(RETRY_WHEN_FULL_MS);
      }
    }
  }

  /** Shrinks the pool for a while when the server is full, so that queries queue for the connections already open. */
  private shrink(): void {
    const { options, totalCount } = this.pool;
    options.max = Math.max(1, totalCount);
    clearTimeout(this.regrow);
    this.regrow = setTimeout(() => {
      options.max = this.size;
    }, SHRUNK_MS).unref();
  }
}
