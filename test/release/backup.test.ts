import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { appliedMigrations } from "../../src/db/migrations.js";
import { connect } from "../../src/db/open.js";
import { kalah } from "../support/process.js";
import { loadDump, RELEASES, releaseFile } from "../support/releases.js";
import { freshStorage, scratchFolder, storageEnv } from "../support/storage.js";

async function migrationsIn(storage) {
  const { db, close } = await connect(storage);
  return appliedMigrations(db).finally(close);
}

it.each(RELEASES)(
  "backs up a database of release %s as it is, so that the release still opens both",
  async (version) => {
    const [storage, folder] = [await freshStorage(), scratchFolder()];
    await loadDump(storage, releaseFile(version, "database.sql.gz"));
    const migrations = await migrationsIn(storage);

    const backup = kalah(["backup", "old.gz"], storageEnv(storage), folder);
    expect(await backup.exited, backup.output).toBe(0);
    const [header] = String(gunzipSync(readFileSync(join(folder, "old.gz")))).split("\n");
    expect([await migrationsIn(storage), JSON.parse(header).migrations]).toEqual([migrations, migrations]);

    const restored = kalah(["restore", "old.gz"], storageEnv(await freshStorage()), folder);
    await restored.exited;
    const rows = releaseFile(version, "database.sql.gz").match(/^INSERT INTO public\.(?!score_bands)/gm);
    expect(restored.stdout).toContain(`Restored ${rows.length} rows`);
  },
);
