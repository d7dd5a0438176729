import { drizzle } from "drizzle-orm/node-postgres";
import pg from "pg";
import { type Database, DatabaseProblem, type Db, driverError } from "./database.js";

const CONNECTIONS = 10;

export async function openPostgres(url: string): Promise<Database> {
  const pool = new pg.Pool({
    connectionString: url,
    max: CONNECTIONS,
    connectionTimeoutMillis: 5000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    application_name: "kalah",
    onConnect: setUp,
  });
  // A dropped connection is reported by its failed query. Without a listener, this event would crash Node.
  pool.on("error", () => {});
  try {
    await pool.query("select 1");
  } catch (error) {
    await pool.end();
    throw new DatabaseProblem(explain(driverError(error)));
  }

  const db: Db = drizzle(pool, { casing: "snake_case" });
  // One Drizzle session for each connection, so that its prepared statements outlive a transaction.
  const sessions = new WeakMap<pg.PoolClient, Db>();
  // Drizzle never returns a connection to the pool if BEGIN fails, so ten such failures would hang the bot.
  db.transaction = async (work, config) => {
    const client = await pool.connect();
    try {
      const session = sessions.get(client) ?? drizzle(client, { casing: "snake_case" });
      sessions.set(client, session);
      return await session.transaction(work, config);
    } finally {
      client.release();
    }
  };
  return { db, close: () => pool.end() };
}

async function setUp(client: pg.ClientBase): Promise<void> {
  client.on("error", () => {});
  // The default suits spinning disks, and makes every move scan the whole games table while it is small.
  await client.query("set random_page_cost = 1.1");
}

function explain({ code, message }: Error & { code?: string }): string {
  if (code === "3D000")
    return `Postgres says that ${message}: create it, or correct its name in DATABASE_URL.`;
  if (code?.startsWith("28") || message.includes("password")) {
    return `Postgres refused the login (${message}): correct the user and password in DATABASE_URL.`;
  }
  return `The database cannot be reached (${message}): start Postgres, or correct DATABASE_URL.`;
}
