import { type Database, type Db, onLongWork } from "./database.js";
import { drizzleOver } from "./driver.js";
import type { Connection } from "./postgres/connection.js";
import { LIMITS, type Limits } from "./postgres/limits.js";
import { ConnectionPool } from "./postgres/pool.js";
import { lookAtServer } from "./postgres/server.js";
import { sessionStyleFor } from "./postgres/session.js";

export async function openPostgres(url: string, limits: Limits = LIMITS): Promise<Database> {
  const server = await lookAtServer(url, limits);
  const { setUp, alone, inTransaction } = sessionStyleFor(server, limits);
  const pool = new ConnectionPool(server, limits, setUp);
  const db = drizzleOver((config, values) => pool.use((connection) => alone(connection, config, values)));

  // One Drizzle session for each connection, so that its prepared statements outlive a transaction.
  const sessions = new WeakMap<Connection, Db>();
  const newSession = (connection: Connection): Db => {
    const session = drizzleOver((config, values) => inTransaction(connection, config, values));
    onLongWork(session, () => connection.beginLongWork());
    sessions.set(connection, session);
    return session;
  };
  db.transaction = (work, config) =>
    pool.use((connection) =>
      (sessions.get(connection) ?? newSession(connection))
        .transaction(work, config)
        .finally(() => connection.endLongWork()),
    );
  return { db, close: () => pool.close() };
}
