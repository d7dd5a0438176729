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
  });
  // A dropped connection fails its query, which is reported there. Unheard, the event would end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => nameStatements(client.on("error", () => {})));
  try {
    await pool.query("select 1");
  } catch (error) {
    await pool.end();
    throw new DatabaseProblem(explain(driverError(error)));
  }

  const db: Db = drizzle(pool, { casing: "snake_case" });
  // Drizzle never returns a connection to the pool if BEGIN fails, so ten such failures would hang the bot.
  db.transaction = async (work, config) => {
    const client = await pool.connect();
    try {
      return await (drizzle(client, { casing: "snake_case" }) as Db).transaction(work, config);
    } finally {
      client.release();
    }
  };
  return { db, close: () => pool.end() };
}

const statementNames = new Map<string, string>();
const MOST_NAMED = 300;

/** Drizzle sends most statements unnamed, and Postgres then parses and plans each anew. */
function nameStatements(client: pg.PoolClient): void {
  const query = client.query.bind(client) as (config: unknown, ...rest: unknown[]) => unknown;
  const named = (config: string | pg.QueryConfig, ...rest: unknown[]): unknown => {
    if (typeof config === "string" || config.name || !config.text.includes("$1"))
      return query(config, ...rest);
    if (statementNames.size < MOST_NAMED && !statementNames.has(config.text))
      statementNames.set(config.text, `s${statementNames.size}`);
    return query({ ...config, name: statementNames.get(config.text) }, ...rest);
  };
  Object.assign(client, { query: named });
}

function explain({ code, message }: Error & { code?: string }): string {
  if (code === "3D000")
    return `Postgres says that ${message}: create it, or correct its name in DATABASE_URL.`;
  if (code?.startsWith("28") || message.includes("password")) {
    return `Postgres refused the login (${message}): correct the user and password in DATABASE_URL.`;
  }
  return `The database cannot be reached (${message}): start Postgres, or correct DATABASE_URL.`;
}
