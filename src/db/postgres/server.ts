import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { DatabaseProblem, driverError } from "../database.js";
import { Connection } from "./connection.js";
import type { Limits } from "./limits.js";
import { connectionProblem, isFull } from "./problems.js";
import { mayUseClearText, type Route, routesTo } from "./tls.js";

/** What a first connection found out about the server, which decides how the bot uses it. */
export interface Server {
  readonly route: Route;
  /** Behind a pooler, each transaction may run in a different session, which other clients use too. */
  readonly isPooled: boolean;
  readonly version: number;
  /** The lowest of the role's, the database's and the server's limits. */
  readonly connectionLimit: number;
  /** A schema to use in place of the search path, if that has nowhere to put tables. */
  readonly schema: string | null;
}

export const RETRY_WHEN_FULL_MS = 200;

const NO_CLEAR_TEXT =
  "This Postgres offers no TLS and is not on a private network, so the password and the players' data would cross the internet in clear text: turn TLS on there or, to accept that, add sslmode=disable to DATABASE_URL.";

const FACTS = `select pg_backend_pid() as pid, current_setting('server_version_num')::int as version,
  least(
    (select nullif(rolconnlimit, -1) from pg_roles where rolname = session_user),
    (select nullif(datconnlimit, -1) from pg_database where datname = current_database()),
    current_setting('max_connections')::int - current_setting('superuser_reserved_connections')::int
  ) as "connectionLimit",
  (select nspname from pg_namespace n
    where pg_get_userbyid(nspowner) = current_user and nspname !~ '^(pg_|drizzle$|information_schema$)'
      and has_schema_privilege(current_schema(), 'create') is not true
      and not exists (select from pg_class where oid = to_regclass('score_bands') and has_table_privilege(oid, 'insert'))
    order by exists (select from pg_class where relnamespace = n.oid and relname = 'score_bands') desc, nspname
    limit 1) as schema`;

async function lookBy(route: Route, limits: Limits): Promise<Server> {
  const client = new pg.Client({ ...route, connectionTimeoutMillis: limits.connectMs });
  try {
    await client.connect();
    const { pid, ...facts } = (await new Connection(client, limits).query({ text: FACTS })).rows[0];
    // A pooler makes up the process id that it announces at login, since no one process serves the client.
    return { ...facts, route, isPooled: pid !== Reflect.get(client, "processID") };
  } finally {
    void client.end();
  }
}

/** Whether a refused login might succeed with TLS switched on instead of off, or the reverse. */
function isAboutTls(error: unknown): boolean {
  return /SSL|TLS|encryption|insecure|pg_hba/i.test(driverError(error).message);
}

function declinesTls(error: unknown): boolean {
  return driverError(error).message.includes("does not support SSL");
}

async function lookByEither(url: string, limits: Limits): Promise<Server> {
  const [route, other] = routesTo(url);
  try {
    return await lookBy(route as Route, limits);
  } catch (first) {
    if (!other || !isAboutTls(first)) throw first;
    if (!other.ssl && !(await mayUseClearText(url)))
      throw declinesTls(first) ? new DatabaseProblem(NO_CLEAR_TEXT) : first;
    return lookBy(other, limits).catch((second: unknown) => {
      throw declinesTls(second) ? first : second;
    });
  }
}

export async function lookAtServer(url: string, limits: Limits): Promise<Server> {
  const deadline = performance.now() + limits.connectMs;
  for (;;) {
    try {
      return await lookByEither(url, limits);
    } catch (error) {
      if (!isFull(error) || performance.now() > deadline) throw connectionProblem(error, url);
      await sleep(RETRY_WHEN_FULL_MS);
    }
  }
}
