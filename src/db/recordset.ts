import { type Placeholder, type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { epochMs } from "./schema/columns.js";

/** Passes rows as one JSON parameter, so that one statement handles any number of them. */
export interface Recordset {
  /** The parameter's value. A column that a row leaves out is null. */
  encode(rows: readonly object[]): string;
  /** A table aliased `given`, whose columns have their TypeScript (camelCase) names. */
  table(encoded: string | Placeholder): SQL;
}

export function recordsetOf(columns: Readonly<Record<string, PgColumn>>): Recordset {
  const entries = Object.entries(columns);
  const fields = sql.raw(entries.map(([key, column]) => `"${key}" ${column.getSQLType()}`).join());
  const forDriver = (row: object): object => {
    const values: Record<string, unknown> = {};
    for (const [key, column] of entries) {
      const value = Reflect.get(row, key) ?? null;
      if (value !== null) values[key] = column.dataType === "json" ? value : column.mapToDriverValue(value);
    }
    return values;
  };
  return {
    encode: (rows) => JSON.stringify(rows.map(forDriver)),
    table: (encoded) => sql`jsonb_to_recordset(${encoded}::text::jsonb) as given(${fields})`,
  };
}

/** One JSON object with these fields, in which an instant is in milliseconds as everywhere in the program. */
export function jsonOf(fields: Readonly<Record<string, PgColumn | SQL>>): SQL {
  const named = Object.entries(fields).map(([key, field]) => {
    const isInstant = "getSQLType" in field && field.getSQLType() === "timestamptz";
    return sql`${isInstant ? epochMs(field) : field} as ${sql.identifier(key)}`;
  });
  return sql`(select row_to_json(fields) from (select ${sql.join(named, sql`, `)}) fields)`;
}
