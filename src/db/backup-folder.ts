import { existsSync } from "node:fs";
import { mkdir, readdir, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { PART_FILE } from "./backup-file.js";
import { folderProblem } from "./disk.js";

/** How many of each kind are kept. A damaged database that a restore has set aside holds personal data too. */
const KEPT = { daily: 7, "before-upgrade": 3, "damaged-postgres": 3 } as const;
/** Copies are deleted at this age, to stay within the 30 days that the privacy texts promise. */
const MAX_AGE = 28 * 24 * 3_600_000;
const BACKUP_NAME = /^(daily|before-upgrade)-(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d)Z\.jsonl\.gz$/;
const SET_ASIDE_NAME = /^(damaged-postgres)-(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d)Z$/;

type Kind = keyof typeof KEPT;

interface Stored {
  readonly file: string;
  readonly kind: Kind;
  readonly age: number;
}

export const backupFolder = (dataDir: string): string => resolve(dataDir, "backups");

const nameFor = (kind: Kind, now: number): string =>
  `${kind}-${new Date(now).toISOString().replace(/:|\.\d+/g, "")}`;

export async function newBackupFile(dataDir: string, kind: Kind, now: number): Promise<string> {
  const folder = backupFolder(dataDir);
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw folderProblem(folder, error);
  });
  // Only the holder of the folder's lock writes here, so a part file is one that a crash has left.
  for (const name of await readdir(folder))
    if (PART_FILE.test(name)) await rm(join(folder, name), { force: true });
  return join(folder, `${nameFor(kind, now)}.jsonl.gz`);
}

/** Where to set a damaged database aside. That is not among the backups, which may be on another disk. */
export function setAsideFolder(dataDir: string, now: number): string {
  return resolve(dataDir, nameFor("damaged-postgres", now));
}

/** Newest first. The age comes from the name, because copying a folder changes the files' dates. */
async function list(folder: string, pattern: RegExp, now: number): Promise<Stored[]> {
  const stored = (existsSync(folder) ? await readdir(folder) : []).flatMap((name) => {
    const [, kind, hour, minute, second] = pattern.exec(name) ?? [];
    // A backup that a wrong clock dated in the future must neither hold off new ones nor stay for ever.
    const age = Math.abs(now - Date.parse(`${hour}:${minute}:${second}Z`));
    return kind ? [{ file: join(folder, name), kind: kind as Kind, age }] : [];
  });
  return stored.sort((one, other) => one.age - other.age);
}

/** The automatic backups, newest first. */
export function listBackups(dataDir: string, now: number): Promise<Stored[]> {
  return list(backupFolder(dataDir), BACKUP_NAME, now);
}

/** Deletes the copies that are too old or too many, and returns their paths. */
export async function prune(dataDir: string, now: number): Promise<string[]> {
  const stored = [...(await listBackups(dataDir, now)), ...(await list(dataDir, SET_ASIDE_NAME, now))];
  const old = Object.entries(KEPT).flatMap(([kind, kept]) =>
    stored.filter((each) => each.kind === kind).filter(({ age }, index) => index >= kept || age > MAX_AGE),
  );
  for (const { file } of old) await rm(file, { force: true, recursive: true });
  return old.map(({ file }) => file);
}
