import { readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { type Db, rowsOf } from "../../src/db/database.js";

/** Where a table or an index is, from DATA_DIR. */
export async function fileOf(db: Db, name: string): Promise<string> {
  const [row] = await rowsOf<{ path: string }>(
    db,
    sql`select pg_relation_filepath(${name}::regclass) as path`,
  );
  return join("postgres", row?.path ?? "");
}

function edit(file: string, change: (bytes: Buffer) => unknown): void {
  const bytes = readFileSync(file);
  change(bytes);
  writeFileSync(file, bytes);
}

/** What a failing disk, a full quota or a careless copy does to a file. */
export const HARMS = {
  emptied: (file: string): void => truncateSync(file, 0),
  halved: (file: string): void => truncateSync(file, statSync(file).size / 2),
  deleted: (file: string): void => rmSync(file),
  "zeroed at its end": (file: string): void => edit(file, (bytes) => bytes.subarray(-8192).fill(0)),
  "changed in one bit": (file: string): void =>
    edit(file, (bytes) => bytes.writeUInt8(bytes.readUInt8(8100) ^ 1, 8100)),
};
