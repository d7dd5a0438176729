import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { rowsOf } from "../../src/db/database.js";
import { openDatabase } from "../../src/db/open.js";
import { freshStorage } from "./storage.js";

/** A new database. `prepare` may fill or replace its storage before it is opened. */
export async function ownDatabase(prepare = undefined) {
  const storage = await freshStorage();
  await prepare?.(storage);
  // These tests cut no power, so the embedded database need not wait for the disk.
  if (!storage.databaseUrl)
    appendFileSync(
      join(storage.dataDir, "postgres/postgresql.auto.conf"),
      "fsync = off\nsynchronous_commit = off\n",
    );
  return { ...(await openDatabase(storage)), storage };
}

const spare = [];

/** An empty database, which `close` hands on to this worker's next file. */
export async function borrowDatabase() {
  const database = spare.pop() ?? (await ownDatabase());
  return {
    ...database,
    async close() {
      await empty(database.db);
      spare.push(database);
    },
  };
}

async function empty(db) {
  const [{ tables }] = await rowsOf(
    db,
    sql`select string_agg(quote_ident(tablename), ', ') as tables from pg_tables where schemaname = current_schema()`,
  );
  await db.execute(sql.raw(`truncate ${tables} restart identity`));
}
