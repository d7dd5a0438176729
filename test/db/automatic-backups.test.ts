import { createReadStream, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import fs from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, describe, expect, it, vi } from "vitest";
import { createLog } from "../../src/cli/runtime/log.js";
import { DAY, HOUR } from "../../src/club/club.js";
import { AutomaticBackups } from "../../src/db/automatic-backups.js";
import { restore } from "../../src/db/backup.js";
import { appliedMigrations } from "../../src/db/migrations.js";
import { connect, openDatabase } from "../../src/db/open.js";
import { games, players } from "../../src/db/schema.js";
import { loadDump, releaseFile } from "../support/releases.js";
import { embeddedStorage } from "../support/scratch.js";

const statfs = vi.spyOn(fs, "statfs");
syncBuiltinESMExports();

async function restoredCount(file, table) {
  const { db, close } = await openDatabase(embeddedStorage());
  await restore(db, createReadStream(file), () => {});
  return db.$count(table).finally(close);
}

describe("the daily backup", () => {
  const storage = embeddedStorage();
  const folder = join(storage.dataDir, "backups");
  const files = () => readdirSync(folder).sort();
  let database: Awaited<ReturnType<typeof openDatabase>>;
  let time: number;
  let logs: object[];

  /** A new one each time, as after a restart. */
  const backups = (parts = {}) => {
    const log = createLog(
      { token: null, logLevel: "info" },
      { write: (line) => logs.push(JSON.parse(line)) },
    );
    return new AutomaticBackups({ ...storage, embedded: database, log, now: () => time, ...parts });
  };
  const checkAfter = (ms, parts = {}) => {
    time += ms;
    return backups(parts).check();
  };

  beforeAll(async () => {
    database = await openDatabase(storage);
    await database.db.insert(players).values({ id: "1" });
  });
  beforeEach(() => {
    [time, logs] = [Date.parse("2030-05-01T12:00:00Z"), []];
    rmSync(folder, { recursive: true, force: true });
  });
  afterAll(() => database.close());

  it("is made once a day however often the bot restarts, keeps the last seven, and restores", async () => {
    for (let check = 0; check <= 16; check++) await checkAfter(12 * HOUR);
    expect(files()).toEqual(
      ["04", "05", "06", "07", "08", "09", "10"].map((day) => `daily-2030-05-${day}T000000Z.jsonl.gz`),
    );
    expect(await restoredCount(join(folder, files()[6]), players)).toBe(1);
  });

  it.each([null, "postgres://moved"])(
    "deletes every automatic backup within 30 days, and no other file (DATABASE_URL %s)",
    async (databaseUrl) => {
      const parts = databaseUrl ? { embedded: null } : {};
      await checkAfter(0);
      for (const name of ["before-upgrade-2030-05-01T110000Z.jsonl.gz", "mine.jsonl.gz"])
        writeFileSync(join(folder, name), "");
      const old = () => files().filter((name) => name.includes("05-01"));
      await checkAfter(27 * DAY, parts);
      expect(old()).toHaveLength(2);
      await checkAfter(2 * DAY, parts);
      expect([old(), files().length, files().at(-1)]).toEqual([[], databaseUrl ? 1 : 3, "mine.jsonl.gz"]);
    },
  );

  it("deletes a damaged database that was set aside within 30 days too", async () => {
    const aside = join(storage.dataDir, "damaged-postgres-2030-05-01T120000Z");
    mkdirSync(join(aside, "base"), { recursive: true });
    await checkAfter(27 * DAY);
    expect(existsSync(aside)).toBe(true);
    await checkAfter(2 * DAY);
    expect(existsSync(aside)).toBe(false);
  });

  it("is not held off by one from a clock that ran ahead, and clears a crash's part file", async () => {
    await checkAfter(5 * DAY);
    writeFileSync(join(folder, "daily-2030-04-01T120000Z.jsonl.gz.0123abcd.part"), "");
    await checkAfter(-5 * DAY);
    expect(files()).toEqual(["daily-2030-05-01T120000Z.jsonl.gz", "daily-2030-05-06T120000Z.jsonl.gz"]);
  });

  it("gives up before it fills the disk, logs that, and is tried again", async () => {
    statfs.mockResolvedValueOnce({ blocks: 1e6, bavail: 5000, bsize: 4096 });
    await checkAfter(0);
    expect([files(), logs]).toMatchObject([
      [],
      [{ level: "error", err: { message: expect.stringContaining("disk is too full") } }],
    ]);
    await checkAfter(HOUR);
    expect(files()).toHaveLength(1);
  });

  it("leaves no part file and no error when the bot stops during it", async () => {
    const running = backups();
    const stopped = new Promise((resolve) =>
      statfs.mockImplementationOnce(async () => {
        resolve(Promise.all([files(), running.stop()]));
        return { blocks: 0 };
      }),
    );
    await database.db.insert(players).values(Array.from({ length: 1000 }, (_, id) => ({ id: `more ${id}` })));
    running.start();
    expect([(await stopped)[0], files(), logs]).toEqual([[expect.stringMatching(/\.part$/)], [], []]);
  });
});

it("backs up before a migration, and does not migrate if it cannot", async () => {
  const storage = embeddedStorage();
  await loadDump(storage, releaseFile("0.1.0", "database.sql.gz"));
  const folder = join(storage.dataDir, "backups");
  writeFileSync(folder, "");
  await expect(openDatabase(storage)).rejects.toThrow(/backups cannot be written/);
  const old = await connect(storage);
  const gameCount = await old.db.$count(games);
  expect(await appliedMigrations(old.db).finally(old.close)).toBe(2);

  rmSync(folder);
  for (const _start of [1, 2]) await (await openDatabase(storage)).close();
  const names = readdirSync(folder);
  expect(names).toEqual([expect.stringMatching(/^before-upgrade-/)]);
  expect(await restoredCount(join(folder, names[0]), games)).toBe(gameCount);
});
