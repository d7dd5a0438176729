import { existsSync } from "node:fs";
import { join } from "node:path";
import { backUpBeforeMigrating } from "./automatic-backups.js";
import type { Database } from "./database.js";
import type { EmbeddedDatabase } from "./embedded.js";
import { migrate } from "./migrations.js";
import { openPostgres } from "./postgres.js";

export interface Storage {
  readonly databaseUrl: string | null;
  readonly dataDir: string;
}

/** True if the settings choose the embedded database, and it does not exist yet. */
export function isNotCreated({ databaseUrl, dataDir }: Storage): boolean {
  return !databaseUrl && !existsSync(join(dataDir, "postgres"));
}

/** Opens the database without migrating it. */
export async function connect({ databaseUrl, dataDir }: Storage): Promise<Database | EmbeddedDatabase> {
  if (databaseUrl) return openPostgres(databaseUrl);
  // The embedded database costs hundreds of megabytes, so it is loaded only when used.
  const { openEmbedded } = await import("./embedded.js");
  return openEmbedded(dataDir);
}

/** Opens the database and applies any pending migrations, after backing up an embedded one. */
export async function openDatabase(storage: Storage): Promise<Database | EmbeddedDatabase> {
  const database = await connect(storage);
  try {
    if (!storage.databaseUrl) await backUpBeforeMigrating(database.db, storage.dataDir);
    await migrate(database.db);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
