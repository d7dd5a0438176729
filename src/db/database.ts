import { type Placeholder, type SQL, sql } from "drizzle-orm";
import type { PgColumn, PgDatabase, PgQueryResultHKT } from "drizzle-orm/pg-core";

/** Either driver, or a transaction on one. */
export type Db = PgDatabase<PgQueryResultHKT>;

export interface Database {
  readonly db: Db;
  close(): Promise<void>;
}

/** A database error that the bot's owner can fix. Its message is one sentence saying how. */
export class DatabaseProblem extends Error {}

/** Postgres's codes for a corrupt table, a corrupt index and a missing file. */
export const DAMAGE_CODES: readonly string[] = ["XX001", "XX002", "58P01"];

export class FolderInUse extends DatabaseProblem {}

/** The embedded database has lost data. `withRemedy` in recovery.ts adds the backup to restore. */
export class Damage extends DatabaseProblem {
  constructor(
    readonly folder: string,
    readonly finding: string,
    readonly table: string | null = null,
  ) {
    super(
      `The embedded database in ${folder} is damaged (${finding}), so Kalah neither runs on it nor backs it up.`,
    );
  }
}

export async function rowsOf<Row>(db: Db, query: SQL): Promise<Row[]> {
  return ((await db.execute(query)) as { rows: Row[] }).rows;
}

/**
 * Wraps an expression in a select list. Unless it is nested, Drizzle drops the table name from its columns.
 */
export function subquery<T>(expression: SQL): SQL<T> {
  return sql<T>`${expression}`;
}

/** Drizzle wraps the driver's error in one that quotes the query and its parameters. */
export function driverError(error: unknown): Error & { code?: string } {
  if (!(error instanceof Error)) return new Error(String(error));
  if (error instanceof AggregateError && error.errors[0]) return driverError(error.errors[0]);
  return "query" in error && error.cause ? driverError(error.cause) : error;
}

const DEADLOCK = "40P01";

/** A transaction, run again if Postgres picks it to break a deadlock. */
export async function transact<T>(db: Db, work: (tx: Db) => Promise<T>, tries: number = 3): Promise<T> {
  try {
    return await db.transaction(work);
  } catch (error) {
    if (tries > 1 && driverError(error).code === DEADLOCK) return transact(db, work, tries - 1);
    throw error;
  }
}

const longWorkHooks = new WeakMap<object, () => Promise<void>>();

/** For a driver with time limits: says how a transaction of this session raises them. */
export function onLongWork(session: Db, raiseLimits: () => Promise<void>): void {
  longWorkHooks.set(session._.session, raiseLimits);
}

/** Lets the rest of this transaction take long, as a migration or a backup of a large database does. */
export async function allowLongWork(tx: Db): Promise<void> {
  await longWorkHooks.get(tx._.session)?.();
}

/**
 * Builds a statement once for each Drizzle session, which is a pool or a connection.
 * Drizzle takes longer to build one than Postgres to run it.
 */
export function preparedOnce<T>(prepare: (db: Db) => T): (db: Db) => T {
  const statements = new WeakMap<object, T>();
  return (db) => {
    const statement = statements.get(db._.session) ?? prepare(db);
    statements.set(db._.session, statement);
    return statement;
  };
}

/** A placeholder for each key, under its own name. */
export function placeholders<Key extends string>(...keys: Key[]): Record<Key, Placeholder> {
  const named: Record<string, Placeholder> = Object.fromEntries(
    keys.map((key) => [key, sql.placeholder(key)]),
  );
  return named;
}

/** A list as one parameter, however long it is. */
export function textArray(list: readonly string[]): SQL {
  return sql`${sql.param(list)}::text[]`;
}

/** Whether a text column is in the list that the placeholder stands for. */
export function isAny(column: PgColumn, placeholder: string): SQL {
  // Outside a subquery, the list's length would make Postgres plan the statement again for every call.
  return sql`${column} = any ((select ${sql.placeholder(placeholder)}::text[])::text[])`;
}

/** A named statement that is built once, as a function that takes the values of its placeholders. */
export function prepared<Result>(
  name: string,
  build: (db: Db) => { prepare(name: string): { execute(values: Record<string, unknown>): Promise<Result> } },
): (db: Db, values: object) => Promise<Result> {
  const statementOf = preparedOnce((db) => build(db).prepare(name));
  return (db, values) => statementOf(db).execute(values as Record<string, unknown>);
}
