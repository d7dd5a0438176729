import { createWriteStream, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { sql } from "drizzle-orm";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { backUp } from "../../../src/db/backup.js";
import { openDatabase } from "../../../src/db/open.js";
import { StandIn } from "../../../src/sandbox/stand-in.js";
import { Player } from "../../support/player.js";
import { MAIN, Running } from "../../support/process.js";
import { embeddedStorage, scratchFolder } from "../../support/scratch.js";

const PRELOAD = fileURLToPath(new URL("../../support/full-disk.cjs", import.meta.url));
const FULL = /^The disk that holds .* is full: .* leave that folder as it is\.$/;

let standIn: StandIn;
let folder: string;
const started = [];
beforeEach(async () => {
  [standIn, folder] = [await StandIn.start({ rateLimited: false }), scratchFolder()];
});
afterEach(async () => {
  await Promise.all(started.splice(0).map((running) => running.stop("SIGKILL")));
  await standIn.close();
});

const leaveBytes = (bytes) => writeFileSync(join(folder, "room"), String(bytes));

function run(args, dataDir, { diskFills = true } = {}) {
  const settings = {
    DISCORD_TOKEN: standIn.token,
    DISCORD_API_URL: standIn.apiUrl,
    DATA_DIR: dataDir,
    FULL_DISK: join(folder, "room"),
  };
  started.push(new Running([...(diskFills ? ["--require", PRELOAD] : []), MAIN, ...args], settings, folder));
  return started.at(-1);
}

const ending = async (running) => [await running.exited, running.stderr.trim().split("\n").at(-1)];

async function withPlayers() {
  const storage = embeddedStorage();
  const { db, close } = await openDatabase(storage);
  await db.execute(
    // Names that do not compress, so that the rows take far more room than opening and migrating do.
    sql`insert into players (id, name) select n, sha512(n::text::bytea)::text || sha512((-n)::text::bytea)::text from generate_series(1, 20000) n`,
  );
  await backUp(db, createWriteStream(join(folder, "good.gz")), () => {}).finally(close);
  return storage.dataDir;
}

describe("a full disk", () => {
  it("stops a running bot, and then a starting one, and the game goes on once there is room", async () => {
    const { dataDir } = embeddedStorage();
    const { world } = standIn;
    const channel = world.addChannel("games", world.addGuild());
    const [one, two] = ["One", "Two"].map((name) => new Player(standIn, world.addUser(name), channel));
    const bot = run(["bot"], dataDir);
    await bot.says(/is ready/);
    const board = await two.click(await one.type("/kalah challenge first:me"), "Accept");
    await one.click(board, "C");
    leaveBytes(0);
    await two.type("/kalah challenge").catch(() => {});
    expect(await ending(bot)).toEqual([1, expect.stringMatching(FULL)]);
    expect(await ending(run(["bot"], dataDir))).toEqual([1, expect.stringMatching(FULL)]);

    await run(["bot"], dataDir, { diskFills: false }).says(/is ready/);
    expect((await one.click(board, "F")).content).toContain("played **C, F**");
  });

  it.each(["db.execute(INSERT)", "db.transaction((tx) => tx.execute(INSERT))"])(
    "fails the commit of %s, rather than spin in it",
    async (write) => {
      const script = `
        const { openDatabase } = await import(${JSON.stringify(String(new URL("../db/open.js", pathToFileURL(MAIN))))});
        const { db } = await openDatabase(${JSON.stringify(embeddedStorage())});
        const INSERT = "insert into players (id) values (random())";
        await ${write};
        (await import("node:fs")).writeFileSync(process.env.FULL_DISK, "0");
        await ${write}.catch((error) => console.error((error.cause ?? error).message));
        process.exit(1);`;
      const args = ["--require", PRELOAD, "--input-type=module", "--eval", script];
      started.push(new Running(args, { FULL_DISK: join(folder, "room") }, folder));
      expect(await ending(started.at(-1))).toEqual([1, expect.stringMatching(FULL)]);
    },
  );

  it("stops a first start, which leaves no half of a database", async () => {
    leaveBytes(10_000_000);
    expect(await ending(run(["bot"], join(folder, "data")))).toEqual([1, expect.stringMatching(FULL)]);
    expect(readdirSync(join(folder, "data"))).toEqual(["lock"]);
  });

  it("stops a backup, which leaves no part file", async () => {
    const dataDir = await withPlayers();
    leaveBytes(1_000_000);
    expect(await ending(run(["backup", "new.gz"], dataDir))).toEqual([
      1,
      expect.stringMatching(/^The disk is too full for the backup new\.gz/),
    ]);
    expect(readdirSync(folder).sort()).toEqual(["good.gz", "room"]);
  });

  it("stops a restore without blaming the file, which restores once there is room", async () => {
    await withPlayers();
    const { dataDir } = embeddedStorage();
    leaveBytes(7_000_000);
    const failed = run(["restore", "good.gz"], dataDir);
    expect(await ending(failed)).toEqual([1, expect.stringMatching(FULL)]);
    expect(failed.stderr).toContain("of 20000 rows");
    const again = run(["restore", "good.gz"], dataDir, { diskFills: false });
    expect([await again.exited, again.stdout]).toEqual([0, expect.stringContaining("Restored 20000 rows")]);
  });
});
