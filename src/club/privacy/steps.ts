// Reads many rows in short statements, so that memory stays small and the database is free for others in between.

import { and, type SQL, sql } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import type { SelectResultFields } from "drizzle-orm/query-builders/select.types";
import type { Db } from "../../db/database.js";

/** A list that is read a few items at a time. */
export type Steps<T = object> = AsyncIterable<readonly T[]>;

export const ROWS_A_STEP = 100;

interface Query<Fields> {
  readonly from: PgTable;
  readonly join?: readonly [PgTable, SQL | undefined];
  readonly fields: Fields;
  readonly where: SQL | undefined;
  /** Columns that never change, and together tell the rows apart. */
  readonly order: readonly PgColumn[];
}

export async function* rowsInSteps<Fields extends Record<string, PgColumn | SQL>>(
  db: Db,
  { from, join, fields, where, order }: Query<Fields>,
): Steps<SelectResultFields<Fields>> {
  const list = (items: readonly SQL[]): SQL => sql.join([...items], sql`, `);
  const key = list(order.map((column) => sql`${column}`));
  // The key is read as text, because a time would lose its microseconds in the program.
  const position = sql<string[]>`jsonb_build_array(${list(order.map((column) => sql`${column}::text`))})`;
  for (let after: SQL | undefined; ; ) {
    const all = db
      .select({ ...(fields as object), position })
      .from(from)
      .$dynamic();
    const rows = await (join ? all.innerJoin(...join) : all)
      .where(and(where, after))
      .orderBy(key)
      .limit(ROWS_A_STEP);
    yield rows.map(({ position: _, ...row }) => row as SelectResultFields<Fields>);
    const last = rows[ROWS_A_STEP - 1];
    if (!last) return;
    after = sql`(${key}) > (${list(last.position.map((value) => sql`${value}`))})`;
  }
}

export async function* mapSteps<T, R>(steps: Steps<T>, change: (item: T) => R): Steps<R> {
  for await (const items of steps) yield items.map(change);
}

/** Looks up a list of ids, `size` at a time. */
export async function* idsInSteps<T>(
  ids: readonly string[],
  size: number,
  read: (ids: string[]) => Promise<T[]>,
): Steps<T> {
  for (let start = 0; start < ids.length; start += size) yield await read(ids.slice(start, start + size));
}
