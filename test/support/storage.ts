// `npm run test:postgres` runs the test files that import this module, directly or through the harness.
// A test that never uses Postgres imports scratch.ts instead.
import { inject } from "vitest";
import { scratchDatabase } from "./postgres.js";
import { embeddedStorage, scratchFolder } from "./scratch.js";

export * from "./scratch.js";

/** With TEST_DATABASE_URL, the tests run on that Postgres server, in databases that are dropped after the run. */
export const postgresUrl = process.env.TEST_DATABASE_URL || null;

export async function freshStorage() {
  if (!postgresUrl) return embeddedStorage();
  const { url } = await scratchDatabase(postgresUrl, "", inject("databasePrefix"));
  return { databaseUrl: url, dataDir: scratchFolder() };
}
