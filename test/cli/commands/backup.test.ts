import { readdirSync, statSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { openDatabase } from "../../../src/db/open.js";
import { players } from "../../../src/db/schema.js";
import { serveSnapshots } from "../../../src/db/snapshot-server.js";
import { freePort } from "../../support/cluster.js";
import { kalah } from "../../support/process.js";
import { embeddedStorage, scratchFolder, storageEnv } from "../../support/scratch.js";

describe("kalah backup, while another process holds the folder", () => {
  const storage = embeddedStorage();
  const addressFile = join(storage.dataDir, "backup-address");
  let database: Awaited<ReturnType<typeof openDatabase>>;
  let release = () => {};

  beforeAll(async () => {
    database = await openDatabase(storage);
    await database.db.insert(players).values({ id: "1" });
  });
  afterEach(() => {
    release();
    vi.restoreAllMocks();
  });
  afterAll(() => database.close());

  /** Starts a backup, and holds its rows back, so that it is under way for as long as the test needs. */
  async function heldBackup(folder) {
    const { db } = database;
    const held = new Promise((resolve) => {
      release = resolve;
    });
    const execute = db.execute.bind(db);
    vi.spyOn(db, "execute").mockImplementation(async (query) => {
      if (db.dialect.sqlToQuery(query).sql.includes("'token'")) await held;
      return execute(query);
    });
    const backup = kalah(["backup", "kalah.gz"], storageEnv(storage), folder);
    await expect.poll(() => readdirSync(folder)).toEqual([expect.stringMatching(/\.part$/)]);
    return backup;
  }

  it.each([
    ["SIGINT", 130],
    ["SIGTERM", 143],
  ])("leaves no part file on %s, and the next backup works", async (signal, code) => {
    const [stop, folder] = [await serveSnapshots(database, storage.dataDir), scratchFolder()];
    expect([await (await heldBackup(folder)).stop(signal), readdirSync(folder)]).toEqual([code, []]);
    release();
    const next = kalah(["backup", "kalah.gz"], storageEnv(storage), folder);
    expect([await next.exited, next.stdout]).toEqual([0, "Backed up 1 rows to kalah.gz.\n"]);
    stop();
  });

  it("writes nothing if the bot stops during it", async () => {
    const [stop, folder] = [await serveSnapshots(database, storage.dataDir), scratchFolder()];
    const backup = await heldBackup(folder);
    stop();
    expect([await backup.exited, backup.stderr, readdirSync(folder)]).toEqual([
      1,
      expect.stringContaining("The bot stopped sending"),
      [],
    ]);
  });

  it("gets data only with the secret, which only the bot's user can read", async () => {
    const stop = await serveSnapshots(database, storage.dataDir);
    const { origin } = new URL(await readFile(addressFile, "utf8"));
    expect([(await fetch(origin)).status, statSync(addressFile).mode & 0o077]).toEqual([404, 0]);
    stop();
  });

  it("says what to do if nothing answers at the address", async () => {
    writeFileSync(addressFile, `http://127.0.0.1:${await freePort()}/old`);
    const backup = kalah(["backup"], storageEnv(storage), scratchFolder());
    expect([await backup.exited, backup.output]).toEqual([
      1,
      expect.stringMatching(/^Another Kalah process .* does not answer.*\n$/),
    ]);
  });
});
