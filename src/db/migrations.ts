import { fileURLToPath } from "node:url";
import { type SQL, sql } from "drizzle-orm";
import { type MigrationMeta, readMigrationFiles } from "drizzle-orm/migrator";
import { allowLongWork, DatabaseProblem, type Db, driverError } from "./database.js";
import { revocations } from "./grants.js";
import { createJournal, findJournal, type Journal, tableOf } from "./journal.js";
import { checkSuitable, MAY_NOT_CREATE } from "./suitability.js";

const FOLDER = fileURLToPath(new URL("../../migrations", import.meta.url));
const LOCK = 0x6b616c61;
const NOT_ALLOWED = "42501";

export function knownMigrations(): MigrationMeta[] {
  return readMigrationFiles({ migrationsFolder: FOLDER });
}

/** The tables and indexes that these migrations create. */
function namesIn(migrations: readonly MigrationMeta[]): string[] {
  const text = migrations.flatMap((migration) => migration.sql).join("\n");
  return text.match(/(?<=CREATE (?:TABLE|INDEX|UNIQUE INDEX) "?)\w+/g) ?? [];
}

/** Reads the journal, and throws if it lists an unknown migration, as after a newer release has run. */
async function readJournal(db: Db): Promise<Journal> {
  const known = knownMigrations().map(({ folderMillis }) => String(folderMillis));
  const journal = await findJournal(db, known[0] as string);
  if (journal.entries.some((entry) => !known.includes(entry))) {
    throw new DatabaseProblem(
      "The database was written by a newer release of Kalah (or by another program) and has been left untouched: run that release, or give this one a database of its own.",
    );
  }
  return journal;
}

/** Reads the journal, and also throws if the bot could not run on this database. */
async function checkedJournal(db: Db): Promise<Journal> {
  const journal = await readJournal(db);
  const known = knownMigrations();
  const existing = namesIn(known.slice(0, journal.entries.length));
  await checkSuitable(
    db,
    namesIn(known).filter((name) => !existing.includes(name)),
  );
  return journal;
}

/** How many migrations have been applied. Throws if the database is a newer release's, or unfit for the bot. */
export async function appliedMigrations(db: Db): Promise<number> {
  return (await checkedJournal(db)).entries.length;
}

/** Like `appliedMigrations`, but accepts an unfit database, so that a backup can get the games out of it. */
export async function recordedMigrations(db: Db): Promise<number> {
  return (await readJournal(db)).entries.length;
}

/** Empties the journal, for a caller that is about to drop the tables. */
export async function forgetMigrations(tx: Db): Promise<void> {
  await tx.execute(sql`delete from ${tableOf(await readJournal(tx))}`);
}

/** Takes the lock for changing the schema, until the transaction ends. It also raises the time limits for that work. */
export async function lockSchema(tx: Db): Promise<void> {
  await allowLongWork(tx);
  // Another process may hold the lock through a long migration, so only the statement's time limit bounds this wait.
  await tx.execute(sql`set local lock_timeout = 0`);
  await tx.execute(sql`select pg_advisory_xact_lock(${LOCK})`);
  await allowLongWork(tx);
}

function revocationsFor(db: Db, { schema, name }: Journal): Promise<SQL[]> {
  return revocations(db, [...namesIn(knownMigrations()), `"${schema.replaceAll('"', '""')}".${name}`]);
}

/** Most starts have nothing to change, and so need neither the lock nor its long limits. */
async function isUpToDate(db: Db): Promise<boolean> {
  const journal = await readJournal(db);
  if (journal.entries.length < knownMigrations().length) return false;
  await checkSuitable(db, []);
  return (await revocationsFor(db, journal)).length === 0;
}

/**
 * Applies the first `count` migrations, and closes the tables to other roles. Drizzle's migrator is not used,
 * because it takes no lock, cannot stop part of the way, and runs happily on a newer database.
 */
export async function migrate(db: Db, count: number = Number.POSITIVE_INFINITY): Promise<void> {
  try {
    if (await isUpToDate(db)) return;
    await db.transaction(async (tx) => {
      await lockSchema(tx);
      const journal = await checkedJournal(tx);
      if (journal.entries.length === 0) await createJournal(tx, journal);
      for (const migration of knownMigrations().slice(journal.entries.length, count))
        await apply(tx, migration, journal);
      for (const statement of await revocationsFor(tx, journal)) await tx.execute(statement);
    });
  } catch (error) {
    const cause = driverError(error);
    if (cause.code === NOT_ALLOWED) throw new DatabaseProblem(MAY_NOT_CREATE);
    throw cause instanceof DatabaseProblem ? cause : error;
  }
}

async function apply(tx: Db, migration: MigrationMeta, journal: Journal): Promise<void> {
  // drizzle-kit names "public" in foreign keys, but the tables are wherever the search path puts them.
  for (const statement of migration.sql) await tx.execute(sql.raw(statement.replaceAll('"public".', "")));
  await tx.execute(
    sql`insert into ${tableOf(journal)} (hash, created_at) values (${migration.hash}, ${migration.folderMillis})`,
  );
}

/** The tables that exist once the first `count` migrations have been applied. */
export function tablesAfter(count: number): string[] {
  const text = knownMigrations()
    .slice(0, count)
    .flatMap((migration) => migration.sql)
    .join("\n");
  const dropped: string[] = text.match(/(?<=DROP TABLE "?)\w+/g) ?? [];
  return (text.match(/(?<=CREATE TABLE "?)\w+/g) ?? []).filter((name) => !dropped.includes(name));
}
