import { createHash, randomBytes } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runSql } from "./postgres.js";

const CACHE = "node_modules/.cache/kalah-test";

export default async function setup({ provide, config: { root } }) {
  const scratch = mkdtempSync(join(tmpdir(), "kalah-test-"));
  const databasePrefix = `kalah_${randomBytes(4).toString("hex")}`;
  provide("scratch", scratch);
  provide("template", await embeddedTemplate(root));
  provide("databasePrefix", databasePrefix);
  return async () => {
    // This can take seconds. If it blocked, Vitest would not see its last worker end, and would report it as stuck.
    await rm(scratch, { recursive: true, force: true });
    if (process.env.TEST_DATABASE_URL) await dropDatabases(process.env.TEST_DATABASE_URL, databasePrefix);
  };
}

/** Creating an embedded database takes seconds, so tests copy one that is kept until its sources change. */
async function embeddedTemplate(root) {
  const sources = ["migrations", "src/db"].flatMap((folder) =>
    readdirSync(join(root, folder))
      .filter((name) => /\.(sql|ts)$/.test(name))
      .map((name) => join(folder, name)),
  );
  const hash = createHash("sha1");
  for (const file of [...sources, "package-lock.json"]) hash.update(readFileSync(join(root, file)));
  const cache = join(root, CACHE);
  const template = join(cache, hash.digest("hex"));
  if (existsSync(template)) return template;

  rmSync(cache, { recursive: true, force: true });
  mkdirSync(cache, { recursive: true });
  const dataDir = mkdtempSync(join(cache, "new-"));
  const { openDatabase } = await import("../../src/db/open.js");
  await (await openDatabase({ databaseUrl: null, dataDir })).close();
  renameSync(dataDir, template);
  return template;
}

async function dropDatabases(url, prefix) {
  const databases = await runSql(
    url,
    `select datname from pg_database where starts_with(datname, '${prefix}')`,
  );
  for (const { datname } of databases) await runSql(url, `drop database ${datname} with (force)`);
}
