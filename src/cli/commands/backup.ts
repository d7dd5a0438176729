import { existsSync } from "node:fs";
import { open } from "node:fs/promises";
import { constants } from "node:os";
import type { Writable } from "node:stream";
import { Presets, SingleBar } from "cli-progress";
import { backUp, type Progress, restore, writeSnapshot } from "../../db/backup.js";
import { saveBackup } from "../../db/backup-file.js";
import { inspectBackup } from "../../db/backup-flaws.js";
import { Damage, FolderInUse } from "../../db/database.js";
import { connect, isNotCreated } from "../../db/open.js";
import { setAside } from "../../db/recovery.js";
import { fetchSnapshot } from "../../db/snapshot-server.js";
import type { Config } from "../runtime/config.js";
import { STOP_SIGNALS } from "../runtime/lifetime.js";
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

/** Turns a signal into an ordinary exit, so that the exit hook runs and removes the half-written file. */
function exitOnSignal(message: string): void {
  for (const signal of STOP_SIGNALS) {
    process.on(signal, () => {
      console.error(`\n${message}`);
      process.exit(128 + constants.signals[signal]);
    });
  }
}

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
  exitOnSignal("The backup was stopped.");
  const save = async (write: (output: Writable, progress: Progress) => Promise<number>): Promise<void> => {
    const rows = await withProgress((progress) => saveBackup(file, (output) => write(output, progress)));
    console.log(`Backed up ${rows} rows to ${file}.`);
  };
  const fromBot = config.databaseUrl ? null : await fetchSnapshot(config.dataDir);
  if (fromBot) return save((output, progress) => writeSnapshot(fromBot, output, progress));

  // The database is not migrated here, so that the old release can still run on it and restore this backup.
  const database = await connect(config).catch((error: unknown) => {
    if (!(error instanceof FolderInUse)) throw error;
    throw new Problem(
      `Another Kalah process is using ${config.dataDir}, and does not answer: stop it first. A running bot answers once it has started, from inside its own container.`,
    );
  });
  await save((output, progress) => backUp(database.db, output, progress)).finally(() => database.close());
}

export async function runRestore(config: Config, file: string): Promise<void> {
  const input = await open(file).catch(({ code }: NodeJS.ErrnoException) => {
    throw new Problem(`${file} cannot be read (${code}): check its path and permissions.`);
  });
  exitOnSignal("The restore was stopped.");
  // A pipe can be read only once.
  const inspection = (await input.stat()).isFile() ? await inspectBackup(file) : null;
  const database = await connect(config).catch((error: unknown) => {
    if (!(error instanceof Damage)) throw error;
    if (inspection?.flaw)
      throw new Problem(`${file} cannot be restored (${inspection.flaw}): try another copy.`);
    console.log(`The damaged database is now in ${setAside(error)}, and will be deleted in 28 days.`);
    return connect(config);
  });
  try {
    const rows = await withProgress((progress) => restore(database.db, input.createReadStream(), progress));
    console.log(`Restored ${rows} rows from ${file}.`);
    if (inspection?.loss)
      console.error(
        `This backup was made from a damaged database: ${inspection.loss}. An older one may be whole.`,
      );
  } finally {
    await database.close();
  }
}
