import pg from "pg";
import type { Connection } from "./connection.js";
import type { Limits } from "./limits.js";
import type { Server } from "./server.js";

type Send = (connection: Connection, config: pg.QueryConfig, values?: unknown[]) => Promise<pg.QueryResult>;

/** How Kalah's settings are applied to its queries, which differs between a direct connection and a pooler. */
export interface SessionStyle {
  /** SQL for each new connection. */
  readonly setUp: string | null;
  /** Sends a statement that is not part of a transaction. */
  readonly alone: Send;
  /** Sends a transaction's statements, from its BEGIN on. */
  readonly inTransaction: Send;
}

const FIRST_WITH_IDLE_SESSION_TIMEOUT = 140_000;

function settingsFor({ schema }: Server, limits: Limits): string[] {
  return [
    // Times and ratings arrive as text, so fix the format in which Postgres writes them.
    "datestyle = 'ISO'",
    "timezone = 'UTC'",
    "extra_float_digits = 1",
    // The default suits spinning disks, and makes every move scan the whole games table while it is small.
    "random_page_cost = 1.1",
    `statement_timeout = ${limits.statementMs}`,
    `lock_timeout = ${limits.lockMs}`,
    `idle_in_transaction_session_timeout = ${limits.abandonedMs}`,
    ...(schema ? [`search_path = ${pg.escapeIdentifier(schema)}`] : []),
  ];
}

/** On a direct connection the session is ours alone, so it is set up once and keeps its prepared statements. */
function direct(server: Server, limits: Limits): SessionStyle {
  const settings = settingsFor(server, limits);
  // Without this timeout, dead connections would use up a small connection limit for hours.
  if (server.version >= FIRST_WITH_IDLE_SESSION_TIMEOUT)
    settings.push(`idle_session_timeout = ${limits.abandonedMs}`);
  const send: Send = (connection, config, values) => connection.query(config, values);
  return { setUp: settings.map((setting) => `set ${setting}`).join("; "), alone: send, inTransaction: send };
}

/** Behind a pooler nothing outlives a transaction, so each one makes its own settings, and no statement is named. */
function pooled(server: Server, limits: Limits): SessionStyle {
  const settings = settingsFor(server, limits)
    .map((setting) => `; set local ${setting}`)
    .join("");
  const inTransaction: Send = (connection, config, values) => {
    const text = config.text.startsWith("begin") ? config.text + settings : config.text;
    return connection.query({ ...config, text, name: undefined }, values);
  };
  const alone: Send = async (connection, config, values) => {
    // The connection is pipelined, so the three take one round trip.
    const [, result] = await Promise.all([
      inTransaction(connection, { text: "begin" }),
      inTransaction(connection, config, values),
      inTransaction(connection, { text: "commit" }),
    ]);
    return result;
  };
  return { setUp: null, alone, inTransaction };
}

export function sessionStyleFor(server: Server, limits: Limits): SessionStyle {
  return (server.isPooled ? pooled : direct)(server, limits);
}
