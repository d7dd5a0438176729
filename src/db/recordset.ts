import { type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";

/** Rows as one parameter, so that one prepared statement serves any number of them. */
export interface Recordset {
  /** A table named `given`, with the columns under their names in the program. */
  readonly table: SQL;
  /** The value for the statement's placeholder. */
  fill(rows: readonly object[]): { given: string };
}

export function recordsetOf(columns: Readonly<Record<string, PgColumn>>): Recordset {
  const entries = Object.entries(columns);
  const fields = sql.raw(entries.map(([key, column]) => `"${key}" ${column.getSQLType()}`).join());
  const encoded = (row: object): object => {
    const values: Record<string, unknown> = {};
    for (const [key, column] of entries) values[key] = column.mapToDriverValue(Reflect.get(row, key));
    return values;
  };
  return {
    table: sql`jsonb_to_recordset(${sql.placeholder("given")}::text::jsonb) as given(${fields})`,
    fill: (rows) => ({ given: JSON.stringify(rows.map(encoded)) }),
  };
}
