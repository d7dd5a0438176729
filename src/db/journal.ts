import { type SQL, sql } from "drizzle-orm";
import { type Db, rowsOf } from "./database.js";

/** The table that lists the applied migrations. It need not exist yet. */
export interface Journal {
  readonly schema: string;
  readonly name: string;
  /** The time stamps that identify the applied migrations. */
  readonly entries: readonly string[];
}

type Place = Omit<Journal, "entries">;

const DRIZZLE: Place = { schema: "drizzle", name: "__drizzle_migrations" };
const BESIDE_TABLES = "kalah_migrations";

export function tableOf({ schema, name }: Place): SQL {
  return sql`${sql.identifier(schema)}.${sql.identifier(name)}`;
}

async function read(db: Db, place: Place): Promise<Journal> {
  const rows = await rowsOf<{ made: string }>(
    db,
    sql`select created_at::text as made from ${tableOf(place)}`,
  );
  return { ...place, entries: rows.map(({ made }) => made) };
}

interface Facts {
  home: string | null;
  /** The schema that holds a journal of Kalah's own, if there is one. */
  beside: string | null;
  /** Whether this role may read Drizzle's journal, or null if there is none. */
  mayRead: boolean | null;
  mayCreate: boolean;
  seesTables: boolean;
}

/**
 * Finds the journal. Drizzle's usual table is used where possible. A role that may not create it, or whose tables are
 * in a schema of its own, keeps a journal beside its tables. `firstEntry` tells our journal from another program's.
 */
export async function findJournal(db: Db, firstEntry: string): Promise<Journal> {
  // Ask the catalogue, because naming a table in a schema that is closed to this role is an error.
  const [facts] = await rowsOf<Facts>(
    db,
    sql`select current_schema() as home,
      (select nspname from pg_class c join pg_namespace n on n.oid = relnamespace
        where relname = ${BESIDE_TABLES} and nspname = any (current_schemas(false))
          and has_table_privilege(c.oid, 'select')
        order by array_position(current_schemas(false), nspname) limit 1) as beside,
      (select has_schema_privilege(n.oid, 'usage') and has_table_privilege(c.oid, 'select')
        from pg_class c join pg_namespace n on n.oid = relnamespace
        where nspname = ${DRIZZLE.schema} and relname = ${DRIZZLE.name}) as "mayRead",
      coalesce(
        (select has_schema_privilege(oid, 'create') and has_schema_privilege(oid, 'usage')
          from pg_namespace where nspname = ${DRIZZLE.schema}),
        has_database_privilege(current_database(), 'create')) as "mayCreate",
      to_regclass('games') is not null as "seesTables"`,
  );
  const { home, beside, mayRead, mayCreate, seesTables } = facts as Facts;
  if (beside) return read(db, { schema: beside, name: BESIDE_TABLES });
  if (mayRead) {
    const journal = await read(db, DRIZZLE);
    if (home === "public" || (seesTables && journal.entries.includes(firstEntry))) return journal;
  }
  if (home === "public" && mayRead === null && mayCreate) return { ...DRIZZLE, entries: [] };
  return { schema: home ?? "public", name: BESIDE_TABLES, entries: [] };
}

export async function createJournal(tx: Db, journal: Journal): Promise<void> {
  // Even with "if not exists", creating a schema takes a right that the role may lack.
  const found = await rowsOf(tx, sql`select from pg_namespace where nspname = ${journal.schema}`);
  if (found.length === 0) await tx.execute(sql`create schema ${sql.identifier(journal.schema)}`);
  await tx.execute(
    sql`create table if not exists ${tableOf(journal)} (id serial primary key, hash text not null, created_at bigint)`,
  );
}
