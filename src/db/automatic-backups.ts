import { existsSync } from "node:fs";
import { mkdir, readdir, rm, statfs } from "node:fs/promises";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { type Batch, backUp, writeSnapshot } from "./backup.js";
import { noRoomFor, PART_FILE, saveBackup } from "./backup-file.js";
import { DatabaseProblem, type Db } from "./database.js";
import { folderProblem } from "./disk.js";
import { withLiveSnapshot } from "./live-snapshot.js";
import { appliedMigrations, knownMigrations } from "./migrations.js";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
/** How many of each kind are kept. */
const KEPT = { daily: 7, "before-upgrade": 3 } as const;
/** Backups are deleted at this age, to stay within the 30 days that the privacy texts promise. */
const MAX_AGE = 28 * DAY;
/** A daily backup leaves this much of the disk free, which is room for two more segments of the database's log. */
const RESERVED_BYTES = 32 * 2 ** 20;
const FILE_NAME = /^(daily|before-upgrade)-(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d)Z\.jsonl\.gz$/;

type Kind = keyof typeof KEPT;

interface Stored {
  readonly file: string;
  readonly kind: Kind;
  readonly age: number;
}

const folderIn = (dataDir: string): string => resolve(dataDir, "backups");

async function newFile(dataDir: string, kind: Kind, now: number): Promise<string> {
  const folder = folderIn(dataDir);
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw folderProblem(folder, error);
  });
  // Only the holder of the folder's lock writes here, so a part file is one that a crash has left.
  for (const name of await readdir(folder))
    if (PART_FILE.test(name)) await rm(join(folder, name), { force: true });
  return join(folder, `${kind}-${new Date(now).toISOString().replace(/:|\.\d+/g, "")}.jsonl.gz`);
}

/** The backups, newest first. Their age comes from their names, because copying a folder changes the files' dates. */
async function listBackups(dataDir: string, now: number): Promise<Stored[]> {
  const folder = folderIn(dataDir);
  const stored = (existsSync(folder) ? await readdir(folder) : []).flatMap((name) => {
    const [, kind, hour, minute, second] = FILE_NAME.exec(name) ?? [];
    // A backup that a wrong clock dated in the future must neither hold off new ones nor stay for ever.
    const age = Math.abs(now - Date.parse(`${hour}:${minute}:${second}Z`));
    return kind ? [{ file: join(folder, name), kind: kind as Kind, age }] : [];
  });
  return stored.sort((one, other) => one.age - other.age);
}

/** Deletes the backups that are too old or too many, and returns their paths. */
async function prune(dataDir: string, now: number): Promise<string[]> {
  const stored = await listBackups(dataDir, now);
  const old = Object.entries(KEPT).flatMap(([kind, kept]) =>
    stored.filter((each) => each.kind === kind).filter(({ age }, index) => index >= kept || age > MAX_AGE),
  );
  for (const { file } of old) await rm(file, { force: true });
  return old.map(({ file }) => file);
}

/** Refuses to start a new database beside old backups, because its empty backups would push out the lost one's. */
export async function checkNothingToRestore(dataDir: string): Promise<void> {
  const [newest] = await listBackups(dataDir, Date.now());
  if (!newest) return;
  throw new DatabaseProblem(
    `${resolve(dataDir)} has backups, but its database is missing or empty: run "kalah restore" with ${newest.file}, or, to start anew, move the folder of backups aside.`,
  );
}

/** Backs up an embedded database that is about to be migrated. If this throws, the migration must not run. */
export async function backUpBeforeMigrating(db: Db, dataDir: string): Promise<void> {
  const applied = await appliedMigrations(db);
  if (applied === 0) return checkNothingToRestore(dataDir);
  if (applied === knownMigrations().length) return;
  const file = await newFile(dataDir, "before-upgrade", Date.now());
  await saveBackup(file, (output) => backUp(db, output, () => {}));
  await prune(dataDir, Date.now());
}

export interface BackupParts {
  readonly db: Db;
  readonly databaseUrl: string | null;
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
    const { databaseUrl, dataDir, log, now } = this.parts;
    if (!databaseUrl) {
      await this.backUpIfDue().catch((error: unknown) => {
        if (!this.stopping.signal.aborted)
          log.error({ err: error }, "The daily backup failed, and will be tried again in an hour");
      });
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

  private async backUpIfDue(): Promise<void> {
    const { db, dataDir, log, now } = this.parts;
    if ((await listBackups(dataDir, now())).some(({ kind, age }) => kind === "daily" && age < DAY)) return;
    const file = await newFile(dataDir, "daily", now());
    const rows = await withLiveSnapshot(db, this.stopping.signal, (snapshot) => {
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
    const { blocks, bavail, bsize } = await statfs(folderIn(dataDir));
    // Some network file systems report no size at all.
    if (blocks > 0 && bavail * bsize < RESERVED_BYTES) throw noRoomFor(file);
    yield batch;
  }
}
