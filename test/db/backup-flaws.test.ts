import { createReadStream, createWriteStream, existsSync, mkdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { writeSnapshot } from "../../src/db/backup.js";
import { saveBackup } from "../../src/db/backup-file.js";
import { inspectBackup } from "../../src/db/backup-flaws.js";
import { readBackup } from "../../src/db/backup-reader.js";
import { Damage } from "../../src/db/database.js";
import { checkNothingToRestore, withRemedy } from "../../src/db/recovery.js";
import { backupPath, RELEASES } from "../support/releases.js";
import { scratchFolder } from "../support/scratch.js";

/** Writes release 0.2.0's backup again, with the first rows of one table only. */
async function writeWithout(output, { table = "", kept = 0, checked = undefined }) {
  const batches = [];
  let migrations = 0;
  await readBackup(createReadStream(backupPath("0.2.0")), {
    header: (header) => {
      migrations = header.migrations;
    },
    batch: (name, rows) =>
      batches.push({
        table: name,
        rows: (name === table ? rows.slice(0, kept) : rows).map((row) => JSON.stringify(row)),
      }),
  });
  const rows = batches.reduce((sum, batch) => sum + batch.rows.length, 0);
  return writeSnapshot({ migrations, rows, checked, batches }, output, () => {});
}

/** A DATA_DIR with one backup for each day, from the 1st on. */
async function folderWith(...losses) {
  const dataDir = scratchFolder();
  mkdirSync(join(dataDir, "backups"));
  const files = losses.map((_, day) =>
    join(dataDir, "backups", `daily-2020-01-0${day + 1}T000000Z.jsonl.gz`),
  );
  for (const [day, loss] of losses.entries()) await writeWithout(createWriteStream(files[day]), loss);
  const remedy = async (table) =>
    (await withRemedy(new Damage(join(dataDir, "postgres"), "cut", table))).message;
  return { dataDir, files, remedy };
}

it.each(RELEASES)("finds nothing wrong with the backup of release %s", async (version) => {
  expect(await inspectBackup(backupPath(version))).toMatchObject({ flaw: null, loss: null });
});

it("keeps no new backup that could not be restored", async () => {
  const file = join(scratchFolder(), "new.gz");
  await expect(saveBackup(file, (output) => writeWithout(output, { table: "games" }))).rejects.toThrow(
    /was not kept.*lacks games/,
  );
  expect(existsSync(file)).toBe(false);
});

describe("the backup to restore", () => {
  it.each([
    ["games", 0, "lacks games"],
    ["players", 2, "lacks players"],
    ["standings", 0, "lacks some ratings"],
    ["standings", 3, "lacks some ratings"],
    ["rating_changes", 1, "lacks some of the ratings' history"],
    ["nicknames", 0, "fewer nicknames"],
  ])("is from before an earlier release lost %s, all but %i", async (table, kept, reason) => {
    const { files, remedy } = await folderWith({}, {}, { table, kept }, { table, kept });
    const message = await remedy(table);
    expect(message).toContain(`newest sound backup, run: kalah restore ${files[1]}\n`);
    expect(message.split("\n").slice(1)).toEqual(Array(2).fill(expect.stringContaining(reason)));
  });

  it("may have fewer rows than an older one, if the database was checked", async () => {
    const { files, remedy } = await folderWith({}, { table: "nicknames", checked: true });
    expect(await remedy("nicknames")).toContain(`kalah restore ${files[1]}`);
  });

  it("is not one that was cut short itself, also when the database is gone", async () => {
    const { dataDir, files } = await folderWith({}, { checked: true });
    truncateSync(files[1], 500);
    await expect(checkNothingToRestore(dataDir)).rejects.toThrow(`kalah restore ${files[0]}`);
  });

  it("is not called sound if none is", async () => {
    const { files, remedy } = await folderWith({ table: "standings" }, { table: "games" });
    const message = await remedy("games");
    expect(message).toContain("There is no sound backup");
    expect(message).toContain(`To save what is left, run: kalah restore ${files[0]}`);
  });
});
