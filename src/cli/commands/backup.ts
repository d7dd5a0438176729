import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { type FileHandle, open, rename, rm } from "node:fs/promises";
import { Presets, SingleBar } from "cli-progress";
import { backUp, type Progress, restore } from "../../db/backup.js";
import { connect, isNotCreated } from "../../db/open.js";
import type { Config } from "../runtime/config.js";
import { Problem } from "../runtime/problem.js";

async function withProgress(work: (progress: Progress) => Promise<number>): Promise<number> {
  const bar = new SingleBar(
    { format: "{bar} {percentage}% · {value} of {total} rows", noTTYOutput: true },
    Presets.shades_classic,
  );
  try {
    return await work((done, total) => (bar.isActive ? bar.update(done) : bar.start(total, done)));
  } finally {
    bar.stop();
  }
}

async function openFile(path: string, flags: "r" | "wx", displayName: string): Promise<FileHandle> {
  return open(path, flags, 0o600).catch(({ code }: NodeJS.ErrnoException) => {
    throw new Problem(
      `${displayName} cannot be ${flags === "r" ? "read" : "written"} (${code}): check its path and permissions.`,
    );
  });
}

/** The file gets its name only once it is complete, so a failed backup never replaces a good one. */
export async function runBackup(
  config: Config,
  { force }: { force?: boolean },
  file: string = `kalah-${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}.jsonl.gz`,
): Promise<void> {
  if (isNotCreated(config)) {
    throw new Problem(
      `There is no database in ${config.dataDir}: set DATA_DIR or DATABASE_URL as the bot has them.`,
    );
  }
  if (!force && existsSync(file))
    throw new Problem(`${file} exists already: choose another name, or add --force to replace it.`);
  const tempFile = `${file}.${randomBytes(4).toString("hex")}.part`;
  // Not migrated: a backup made just before an upgrade must leave the old release able to run and to restore it.
  const database = await connect(config);
  try {
    const output = (await openFile(tempFile, "wx", file)).createWriteStream({ flush: true });
    const rows = await withProgress((progress) => backUp(database.db, output, progress));
    await rename(tempFile, file).catch(({ code }: NodeJS.ErrnoException) => {
      throw new Problem(`${file} cannot be written (${code}): name a file, not a folder.`);
    });
    console.log(`Backed up ${rows} rows to ${file}.`);
  } finally {
    await rm(tempFile, { force: true });
    await database.close();
  }
}

export async function runRestore(config: Config, file: string): Promise<void> {
  const input = await openFile(file, "r", file);
  const database = await connect(config);
  try {
    const rows = await withProgress((progress) => restore(database.db, input.createReadStream(), progress));
    console.log(`Restored ${rows} rows from ${file}.`);
  } finally {
    await database.close();
  }
}
