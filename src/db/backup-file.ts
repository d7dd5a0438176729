import { randomBytes } from "node:crypto";
import { createWriteStream, openSync, rmSync } from "node:fs";
import { rename } from "node:fs/promises";
import type { Writable } from "node:stream";
import { inspectBackup } from "./backup-flaws.js";
import { DatabaseProblem } from "./database.js";
import { isDiskFull } from "./disk.js";

export const PART_FILE = /\.[0-9a-f]{8}\.part$/;

/**
 * Gives the file its name only once it is complete and has been read back, so a failed backup never replaces a good
 * one. The part file is removed on any failure, and when the process exits.
 */
export async function saveBackup<T>(file: string, write: (output: Writable) => Promise<T>): Promise<T> {
  const part = `${file}.${randomBytes(4).toString("hex")}.part`;
  const removePart = (): void => rmSync(part, { force: true });
  let output: Writable | undefined;
  try {
    output = createWriteStream(part, { fd: openSync(part, "wx", 0o600), flush: true });
    process.on("exit", removePart);
    const result = await write(output);
    const { flaw } = await inspectBackup(part);
    if (flaw) {
      throw new DatabaseProblem(
        `The backup ${file} was not kept, because it could not be restored (${flaw}). The database or its disk is damaged: restore an earlier backup into a new DATA_DIR or database.`,
      );
    }
    await rename(part, file);
    return result;
  } catch (error) {
    const { syscall = "", code } = error as NodeJS.ErrnoException;
    if (isDiskFull(error)) throw noRoomFor(file);
    if (!["open", "write", "fsync", "rename"].includes(syscall)) throw error;
    const advice = code === "EISDIR" ? "name a file, not a folder" : "check its path and permissions";
    throw new DatabaseProblem(`${file} cannot be written (${code}): ${advice}.`);
  } finally {
    output?.destroy();
    if (output) removePart();
    process.off("exit", removePart);
  }
}

export function noRoomFor(file: string): DatabaseProblem {
  return new DatabaseProblem(
    `The disk is too full for the backup ${file}: make room and try again. The database is unchanged.`,
  );
}
