import { cpSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";

export const scratchFolder = () => mkdtempSync(join(inject("scratch"), "folder-"));

export function embeddedStorage() {
  const dataDir = scratchFolder();
  cpSync(inject("template"), dataDir, { recursive: true });
  return { databaseUrl: null, dataDir };
}

export const storageEnv = ({ databaseUrl, dataDir }) => ({
  DATABASE_URL: databaseUrl ?? "",
  DATA_DIR: dataDir,
});
