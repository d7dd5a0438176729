import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Database } from "./database.js";
import { migrate } from "./migrations.js";
import { openPostgres } from "./postgres.js";

export interface Storage {
  readonly databaseUrl: string | null;
  readonly dataDir: string;
}

/** True of an embedded database that opening would create. */
export function isNotCreated({ databaseUrl, dataDir }: Storage): boolean {
  return !databaseUrl && !existsSync(join(dataDir, "postgres"));
}

/** Opens the database as it is. */
export async function connect({ databaseUrl, dataDir }: Storage): Promise<Database> {
  if (databaseUrl) return openPostgres(databaseUrl);
  // The embedded database costs hundreds of megabytes, so it is loaded only when used.
  const { openEmbedded } = await import("./embedded.js");
  return openEmbedded(dataDir);
}

/** Opens the database and brings it up to this release. */
export async function openDatabase(storage: Storage): Promise<Database> {
  const database = await connect(storage);
  try {
    await migrate(database.db);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
