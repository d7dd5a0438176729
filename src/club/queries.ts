// What the club's queries have in common.

import type { GetColumnData } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";

type Mandatory = { _: { notNull: true; hasDefault: false } };

/** What the schema gives each of these columns when an insert leaves it out: its default, or else null. */
export function defaultsOf<Columns extends Record<string, PgColumn>>(
  columns: Columns,
): { [Key in keyof Columns as Columns[Key] extends Mandatory ? never : Key]: GetColumnData<Columns[Key]> } {
  const optional = Object.entries(columns).filter(([, column]) => column.hasDefault || !column.notNull);
  return Object.fromEntries(optional.map(([key, column]) => [key, column.default ?? null])) as never;
}

export function idsOf<Id>(rows: readonly { readonly id: Id }[]): Id[] {
  return rows.map(({ id }) => id);
}
