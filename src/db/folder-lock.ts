import { closeSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { tryLock } from "fs-native-extensions";
import { DatabaseProblem, FolderInUse } from "./database.js";

/**
 * Keeps other processes out of the folder, and returns the way to let them in.
 * The lock is the kernel's, so it goes with its process even after `kill -9`.
 */
export function lockFolder(folder: string): () => void {
  let file: number;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    file = openSync(join(folder, "lock"), "a");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new DatabaseProblem(
      `The folder ${folder} cannot be written (${code}): set DATA_DIR to one that can.`,
    );
  }
  if (tryLock(file)) return () => closeSync(file);
  closeSync(file);
  throw new FolderInUse(
    `Another Kalah process is using ${folder}: stop it first, or set DATABASE_URL to share one Postgres.`,
  );
}
