import { countRows, existingTables } from "../../../db/backup.js";
import { allowLongWork, Damage, type Db, driverError, FolderInUse } from "../../../db/database.js";
import { appliedMigrations } from "../../../db/migrations.js";
import { connect, isNotCreated, type Storage } from "../../../db/open.js";
import { checkNothingToRestore, withRemedy } from "../../../db/recovery.js";
import { askForCheck } from "../../../db/snapshot-server.js";

interface Finding {
  readonly verdict: string;
  /** Unset if a running bot holds the database. */
  readonly migrations?: number;
}

/** Checks the database, and throws if it is damaged or the bot could not start on it. */
export function lookIntoDatabase(storage: Storage): Promise<Finding> {
  return look(storage).catch(async (error: unknown) => {
    const cause = driverError(error);
    throw cause instanceof Damage ? await withRemedy(cause) : error;
  });
}

async function look(storage: Storage): Promise<Finding> {
  const { databaseUrl, dataDir } = storage;
  if (isNotCreated(storage)) {
    await checkNothingToRestore(dataDir);
    return { verdict: `the embedded one will be made in ${dataDir} at the first start`, migrations: 0 };
  }
  const database = await connect(storage).catch((error) =>
    error instanceof FolderInUse ? null : Promise.reject(error),
  );
  if (!database) {
    const outcome = (await askForCheck(dataDir))
      ? "found no damage"
      : "did not answer, so it was not checked";
    return { verdict: `the embedded one in ${dataDir} is in use by a running Kalah, which ${outcome}` };
  }
  const { db } = database;
  try {
    const migrations = await appliedMigrations(db);
    if (!databaseUrl && migrations === 0) await checkNothingToRestore(dataDir);
    const rows = await countAllRows(db);
    const found = databaseUrl ? "Postgres answers" : `the embedded one in ${dataDir} opens and is undamaged`;
    return { verdict: `${found} (rows: ${rows})`, migrations };
  } finally {
    await database.close();
  }
}

function countAllRows(db: Db): Promise<number> {
  return db.transaction(
    async (tx) => {
      await allowLongWork(tx);
      return countRows(tx, await existingTables(tx));
    },
    { isolationLevel: "repeatable read" },
  );
}
