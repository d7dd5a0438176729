import { fileURLToPath } from "node:url";
import { sql } from "drizzle-orm";
import { type MigrationMeta, readMigrationFiles } from "drizzle-orm/migrator";
import { DatabaseProblem, type Db, driverError, rowsOf } from "./database.js";

const FOLDER = fileURLToPath(new URL("../../migrations", import.meta.url));
export const JOURNAL = sql`drizzle.__drizzle_migrations`;
const LOCK = 0x6b616c61;
const NOT_ALLOWED = "42501";

export function knownMigrations(): MigrationMeta[] {
  return readMigrationFiles({ migrationsFolder: FOLDER });
}

/** How many migrations have been applied. Throws if any is unknown, as after a newer release has run. */
export async function appliedMigrations(db: Db): Promise<number> {
  const [journal] = await rowsOf<{ found: boolean }>(
    db,
    sql`select to_regclass('drizzle.__drizzle_migrations') is not null as found`,
  );
  const applied = journal?.found
    ? await rowsOf<{ made: string }>(db, sql`select created_at::text as made from ${JOURNAL}`)
    : [];
  const known = knownMigrations().map(({ folderMillis }) => String(folderMillis));
  if (applied.some(({ made }) => !known.includes(made))) {
    throw new DatabaseProblem(
      "The database was written by a newer release of Kalah (or by another program) and has been left untouched: run that release, or give this one a database of its own.",
    );
  }
  return applied.length;
}

/** Held until the transaction ends, by whoever changes the schema. */
export async function lockSchema(tx: Db): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(${LOCK})`);
}

/**
 * Applies the first `count` migrations, keeping Drizzle's own journal. Drizzle's migrator is not used,
 * because it takes no lock, cannot stop part of the way, and runs happily on a newer database.
 */
export async function migrate(db: Db, count: number = Number.POSITIVE_INFINITY): Promise<void> {
  try {
    await db.transaction(async (tx) => {
      await lockSchema(tx);
      for (const migration of knownMigrations().slice(await appliedMigrations(tx), count)) {
        await apply(tx, migration);
      }
    });
  } catch (error) {
    if (driverError(error).code !== NOT_ALLOWED) throw error;
    throw new DatabaseProblem(
      "The user in DATABASE_URL may not create tables: make that user the owner of the database.",
    );
  }
}

async function apply(tx: Db, migration: MigrationMeta): Promise<void> {
  await tx.execute(sql`create schema if not exists drizzle`);
  await tx.execute(
    sql`create table if not exists ${JOURNAL} (id serial primary key, hash text not null, created_at bigint)`,
  );
  for (const statement of migration.sql) await tx.execute(sql.raw(statement));
  await tx.execute(
    sql`insert into ${JOURNAL} (hash, created_at) values (${migration.hash}, ${migration.folderMillis})`,
  );
}
