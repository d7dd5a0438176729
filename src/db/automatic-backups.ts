import { statfs } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { type Batch, backUp, writeSnapshot } from "./backup.js";
import { noRoomFor, saveBackup } from "./backup-file.js";
import { backupFolder, listBackups, newBackupFile, prune } from "./backup-folder.js";
import { Damage, type Db, driverError } from "./database.js";
import type { EmbeddedDatabase } from "./embedded.js";
import { withLiveSnapshot } from "./live-snapshot.js";
import { appliedMigrations, knownMigrations } from "./migrations.js";
import { checkNothingToRestore } from "./recovery.js";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
/** A daily backup leaves this much of the disk free, which is room for two more segments of the database's log. */
const RESERVED_BYTES = 32 * 2 ** 20;

/** Backs up an embedded database that is about to be migrated. If this throws, the migration must not run. */
export async function backUpBeforeMigrating(db: Db, dataDir: string): Promise<void> {
  const applied = await appliedMigrations(db);
  if (applied === 0) return checkNothingToRestore(dataDir);
  if (applied === knownMigrations().length) return;
  const file = await newBackupFile(dataDir, "before-upgrade", Date.now());
  await saveBackup(file, (output) => backUp(db, output, () => {}));
  await prune(dataDir, Date.now());
}

export interface BackupParts {
  /** Null after a move to Postgres. */
  readonly embedded: EmbeddedDatabase | null;
  readonly dataDir: string;
  readonly log: Logger;
  now(): number;
}

/** Backs up the embedded database daily, and deletes old backups, also after a move to Postgres. */
export class AutomaticBackups {
  private readonly stopping = new AbortController();
  private loop: Promise<void> | null = null;

  constructor(private readonly parts: BackupParts) {}

  start(): void {
    this.loop ??= this.checkHourly();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.loop;
  }

  /** Makes a backup if one is due, and deletes old ones. A failure is logged, and the next check tries again. */
  async check(): Promise<void> {
    const { embedded, dataDir, log, now } = this.parts;
    try {
      if (embedded) await this.backUpIfDue(embedded);
    } catch (error) {
      // Damage stops the bot, and the owner will need the backups that there are.
      if (driverError(error) instanceof Damage) return;
      if (!this.stopping.signal.aborted)
        log.error({ err: error }, "The daily backup failed, and will be tried again in an hour");
    }
    try {
      for (const file of await prune(dataDir, now())) log.info({ file }, "Deleted an old backup");
    } catch (error) {
      log.error({ err: error }, "Old backups could not be deleted");
    }
  }

  private async checkHourly(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      await this.check();
      await sleep(HOUR, null, { signal, ref: false }).catch(() => {});
    }
  }

  private async backUpIfDue(embedded: EmbeddedDatabase): Promise<void> {
    const { dataDir, log, now } = this.parts;
    if ((await listBackups(dataDir, now())).some(({ kind, age }) => kind === "daily" && age < DAY)) return;
    const file = await newBackupFile(dataDir, "daily", now());
    const rows = await withLiveSnapshot(embedded, this.stopping.signal, (snapshot) => {
      const batches = whileThereIsRoom(snapshot.batches, dataDir, file);
      return saveBackup(file, (output) => writeSnapshot({ ...snapshot, batches }, output, () => {}));
    });
    log.info({ file, rows }, "Backed up");
  }
}

/** Gives up before the backup fills the disk, which would stop the database. */
async function* whileThereIsRoom(
  batches: AsyncIterable<Batch>,
  dataDir: string,
  file: string,
): AsyncGenerator<Batch> {
  for await (const batch of batches) {
    const { blocks, bavail, bsize } = await statfs(backupFolder(dataDir));
    // Some network file systems report no size at all.
    if (blocks > 0 && bavail * bsize < RESERVED_BYTES) throw noRoomFor(file);
    yield batch;
  }
}
