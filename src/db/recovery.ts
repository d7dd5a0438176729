import { renameSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { getTableName } from "drizzle-orm";
import { type Inspection, inspectBackup } from "./backup-flaws.js";
import { backupFolder, listBackups, setAsideFolder } from "./backup-folder.js";
import { type Damage, DatabaseProblem } from "./database.js";
import { folderProblem } from "./disk.js";
import { lockFolder } from "./folder-lock.js";
import * as schema from "./schema.js";

/** Tables that seldom shrink, and whose loss would leave no trace in the other tables. */
const LASTING = [
  ...[schema.players, schema.nicknames, schema.blocks, schema.puzzleAttempts, schema.servers, schema.bars],
  ...[schema.moderationLog, schema.tournaments, schema.entrants, schema.byes, schema.games, schema.seasons],
  ...[schema.roleSetups, schema.puzzleRatings, schema.streaks, schema.milestones],
].map((table): string => getTableName(table));

/** Says which backup to restore, and how. It reads the backups through, so call it once the database is closed. */
async function whatToRestore(dataDir: string, damagedTable: string | null): Promise<string> {
  const files = (await listBackups(dataDir, Date.now())).map(({ file }) => file);
  const seen = new Map<string, Inspection>();
  const inspect = async (file: string): Promise<Inspection> => {
    const inspection = seen.get(file) ?? (await inspectBackup(file).catch(unreadable));
    seen.set(file, inspection);
    return inspection;
  };
  /** An earlier release went on backing up a damaged table, which then has fewer rows than in an older backup. */
  const shrinkage = async (
    { checked, counts }: Inspection,
    older: readonly string[],
  ): Promise<string | null> => {
    if (checked || !damagedTable || !LASTING.includes(damagedTable)) return null;
    for (const file of older)
      if (((await inspect(file)).counts.get(damagedTable) ?? 0) > (counts.get(damagedTable) ?? 0))
        return `it has fewer ${damagedTable} than an older one`;
    return null;
  };

  const passedOver: string[] = [];
  for (const [index, file] of files.entries()) {
    const inspection = await inspect(file);
    const reason =
      inspection.flaw ?? inspection.loss ?? (await shrinkage(inspection, files.slice(index + 1)));
    if (!reason)
      return [`To go back to the newest sound backup, run: ${commandFor(file)}`, ...passedOver].join("\n");
    passedOver.push(`${basename(file)} is not sound: ${reason}.`);
  }
  const partial = files.find((file) => !seen.get(file)?.flaw);
  return [
    `There is no sound backup in ${backupFolder(dataDir)}: run "kalah restore" with a copy from elsewhere or, to start anew, move ${resolve(dataDir)} aside.`,
    ...passedOver,
    ...(partial ? [`To save what is left, run: ${commandFor(partial)}`] : []),
  ].join("\n");
}

function unreadable({ code, message }: NodeJS.ErrnoException): Inspection {
  return { flaw: `it cannot be read (${code ?? message})`, loss: null, checked: false, counts: new Map() };
}

function commandFor(file: string): string {
  return `kalah restore ${/^[\w/.:-]+$/.test(file) ? file : `"${file}"`}`;
}

/** Adds to a report of damage what the owner should do. */
export async function withRemedy({ message, folder, table }: Damage): Promise<DatabaseProblem> {
  return new DatabaseProblem(`${message} ${await whatToRestore(dirname(folder), table)}`);
}

/** Refuses to start a new database beside old backups, because its empty backups would push out the lost one's. */
export async function checkNothingToRestore(dataDir: string): Promise<void> {
  if ((await listBackups(dataDir, Date.now())).length === 0) return;
  throw new DatabaseProblem(
    `${resolve(dataDir)} has backups, but its database is missing or empty. To start anew, move the folder of backups aside. ${await whatToRestore(dataDir, null)}`,
  );
}

/** Moves a damaged database out of a restore's way, and returns where it is now. */
export function setAside({ folder }: Damage): string {
  const dataDir = dirname(folder);
  const aside = setAsideFolder(dataDir, Date.now());
  const unlock = lockFolder(dataDir);
  try {
    renameSync(folder, aside);
    return aside;
  } catch (error) {
    throw folderProblem(dataDir, error);
  } finally {
    unlock();
  }
}
