import { checkNothingToRestore } from "../../../db/automatic-backups.js";
import { countRows, existingTables } from "../../../db/backup.js";
import { FolderInUse } from "../../../db/database.js";
import { appliedMigrations } from "../../../db/migrations.js";
import { connect, isNotCreated, type Storage } from "../../../db/open.js";

/** Checks the database, and throws if the bot could not start on it. `migrations` is unset if a running bot holds it. */
export async function lookIntoDatabase(storage: Storage): Promise<{ verdict: string; migrations?: number }> {
  const { databaseUrl, dataDir } = storage;
  if (isNotCreated(storage)) {
    await checkNothingToRestore(dataDir);
    return { verdict: `the embedded one will be made in ${dataDir} at the first start`, migrations: 0 };
  }
  const database = await connect(storage).catch((error) =>
    error instanceof FolderInUse ? null : Promise.reject(error),
  );
  if (!database) return { verdict: `the embedded one in ${dataDir} is in use by a running Kalah` };
  const { db } = database;
  try {
    const migrations = await appliedMigrations(db);
    if (databaseUrl) return { verdict: "Postgres answers", migrations };
    if (migrations === 0) await checkNothingToRestore(dataDir);
    const rows = await countRows(db, await existingTables(db));
    return { verdict: `the embedded one in ${dataDir} opens and can be read (rows: ${rows})`, migrations };
  } finally {
    await database.close();
  }
}
