import { closeSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { tryLock } from "fs-native-extensions";
import { FolderInUse } from "./database.js";
import { folderProblem } from "./disk.js";

/**
 * Locks the folder against other processes, and returns a function that unlocks it. The kernel holds the
 * lock, so it is released when the process ends, even by `kill -9`.
 */
export function lockFolder(folder: string): () => void {
  let file: number;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    file = openSync(join(folder, "lock"), "a");
  } catch (error) {
    throw folderProblem(folder, error);
  }
  if (tryLock(file)) return () => closeSync(file);
  closeSync(file);
  throw new FolderInUse(
    `Another Kalah process is using ${folder}: stop it first, or set DATABASE_URL to share one Postgres.`,
  );
}
