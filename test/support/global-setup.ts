import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openDatabase } from "../../src/db/open.js";

/** Creating an embedded database takes seconds, so it is done once and copied. */
export default async function setup({ provide }) {
  const scratch = mkdtempSync(join(tmpdir(), "kalah-test-"));
  await (await openDatabase({ databaseUrl: null, dataDir: join(scratch, "template") })).close();
  provide("scratch", scratch);
  return () => rmSync(scratch, { recursive: true, force: true });
}
