import { cpSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { afterAll, inject } from "vitest";
import { scratchDatabase } from "./postgres.js";

/** With TEST_DATABASE_URL, the tests run on that Postgres server, each file in a database of its own. */
export const postgresUrl = process.env.TEST_DATABASE_URL || null;

const created = [];
afterAll(() => Promise.all(created.splice(0).map((database) => database.drop())));

export const scratchFolder = () => mkdtempSync(join(inject("scratch"), "folder-"));

export function embeddedStorage() {
  const dataDir = scratchFolder();
  cpSync(join(inject("scratch"), "template"), dataDir, { recursive: true });
  return { databaseUrl: null, dataDir };
}

export async function freshStorage() {
  if (!postgresUrl) return embeddedStorage();
  created.push(await scratchDatabase(postgresUrl));
  return { databaseUrl: created.at(-1).url, dataDir: scratchFolder() };
}

export const storageEnv = ({ databaseUrl, dataDir }) => ({
  DATABASE_URL: databaseUrl ?? "",
  DATA_DIR: dataDir,
});
