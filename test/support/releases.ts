import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { PGlite } from "@electric-sql/pglite";
import pg from "pg";

const FOLDER = new URL("../fixtures/releases/", import.meta.url);

/** The versions that `npm run record-release` has recorded. */
export const RELEASES = readdirSync(FOLDER);

export function releaseFile(version, name) {
  const bytes = readFileSync(new URL(`${version}/${name}`, FOLDER));
  return String(name.endsWith(".gz") ? gunzipSync(bytes) : bytes);
}

/** Replaces the whole database, with its schema and its journal of migrations. */
export async function loadDump({ databaseUrl, dataDir }, dump) {
  const script = `drop schema if exists public, drizzle cascade; create schema public; ${dump}`;
  if (databaseUrl) {
    const client = new pg.Client(databaseUrl);
    await client.connect();
    await client.query(script).finally(() => client.end());
  } else {
    const embedded = await PGlite.create(join(dataDir, "postgres"));
    await embedded.exec(script).finally(() => embedded.close());
  }
}
