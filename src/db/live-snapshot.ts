import { Mutex } from "async-mutex";
import { type SQL, sql } from "drizzle-orm";
import { type Batch, backedUpRow, existingTables, type Snapshot } from "./backup.js";
import { type Db, rowsOf, textArray } from "./database.js";
import type { EmbeddedDatabase } from "./embedded.js";
import { appliedMigrations } from "./migrations.js";

// The embedded database has one connection, so a snapshot held in a transaction would keep every player
// waiting. This one is read in short statements instead, a few of a table's pages at a time, with play going
// on in between. It begins at a transaction id. Rows written since then are skipped, and a trigger sets aside
// each older row that is changed or deleted, under the place that it had in its table.

const PAGES_TO_READ = 4;
const PAGES_TO_COUNT = 128;

/** The open snapshot's transaction id. The setting ends with the process, so triggers left by a crash do nothing. */
const BEGAN = sql.raw("nullif(current_setting('kalah.snapshot', true), '')::xid");

const PREPARE = [
  sql`create schema snapshot`,
  // The table is unlogged, so that a crash empties it.
  sql`create unlogged table snapshot.old_rows (source text, place tid, row jsonb)`,
  sql`create index on snapshot.old_rows (source, place)`,
  sql`create function snapshot.set_aside() returns trigger language plpgsql as $$ begin
    insert into snapshot.old_rows values (tg_table_name, old.ctid, to_jsonb(old));
    return null;
  end $$`,
];
const CLEAN_UP = sql`drop schema if exists snapshot cascade`;

interface Table {
  readonly name: string;
  readonly pages: number;
}

/** The triggers serve one snapshot at a time. */
const turns = new Mutex();

/** Hands a snapshot of the embedded database to `use`, without holding up other work. */
export function withLiveSnapshot<T>(
  database: EmbeddedDatabase,
  signal: AbortSignal,
  use: (snapshot: Snapshot) => Promise<T>,
): Promise<T> {
  const { db } = database;
  return turns.runExclusive(async () => {
    signal.throwIfAborted();
    try {
      const tables = await begin(db);
      const rows = await countRows(db, tables, signal);
      return await use({
        migrations: await appliedMigrations(db),
        rows,
        checked: true,
        batches: batchesOf(database, tables, signal),
      });
    } finally {
      await db.execute(sql`reset kalah.snapshot`);
      await db.execute(CLEAN_UP);
    }
  });
}

/** Whether the transaction that wrote a row came before the snapshot. Null while none is open. */
function isOlder(xmin: SQL): SQL {
  // Ids wrap around, so a very old row's age can be negative.
  return sql`age(${xmin}) not between 0 and age(${BEGAN})`;
}

async function begin(db: Db): Promise<Table[]> {
  const names = await existingTables(db);
  for (const statement of [CLEAN_UP, ...PREPARE]) await db.execute(statement);
  for (const name of names) {
    await db.execute(
      sql`create trigger set_aside after update or delete on ${sql.identifier(name)} for each row
        when (${BEGAN} is not null and ${isOlder(sql`old.xmin`)}) execute function snapshot.set_aside()`,
    );
  }
  return db.transaction(async (tx) => {
    await tx.execute(sql`select set_config('kalah.snapshot', pg_current_xact_id()::xid::text, false)`);
    return rowsOf<Table>(
      tx,
      sql`select name, (pg_relation_size(name::regclass) / current_setting('block_size')::int)::int as pages
      from unnest(${textArray(names)}) with ordinality tables(name, position) order by position`,
    );
  });
}

/** One query for each run of a table's pages, which together give the table's rows as they were at the snapshot. */
function* slicesOf({ name, pages }: Table, step: number, signal: AbortSignal): Generator<SQL> {
  for (let page = 0; page < pages; page += step) {
    signal.throwIfAborted();
    const [from, to] = [page, page + step].map((each) => sql.raw(`'(${each},0)'::tid`));
    yield sql`
      select to_jsonb(t) as row from ${sql.identifier(name)} t where ctid >= ${from} and ctid < ${to} and ${isOlder(sql`xmin`)}
      union all
      select row from snapshot.old_rows where source = ${name} and place >= ${from} and place < ${to}`;
  }
}

async function countRows(db: Db, tables: readonly Table[], signal: AbortSignal): Promise<number> {
  let rows = 0;
  for (const table of tables)
    for (const slice of slicesOf(table, PAGES_TO_COUNT, signal))
      rows += await db.$count(sql`(${slice}) slice`);
  return rows;
}

async function* batchesOf(
  { db, check }: EmbeddedDatabase,
  tables: readonly Table[],
  signal: AbortSignal,
): AsyncGenerator<Batch> {
  for (const table of tables) {
    for (const slice of slicesOf(table, PAGES_TO_READ, signal)) {
      const rows = await rowsOf<{ row: string }>(
        db,
        sql`select ${backedUpRow(sql`row`)} as row from (${slice}) slice`,
      );
      if (rows.length > 0) yield { table: table.name, rows: rows.map(({ row }) => row) };
    }
  }
  // The check comes last, so that it also finds damage from while the rows were being read.
  await check();
}
