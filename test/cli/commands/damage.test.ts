import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, it } from "vitest";
import { lookIntoDatabase } from "../../../src/cli/commands/doctor/database.js";
import { connect, openDatabase } from "../../../src/db/open.js";
import { standings } from "../../../src/db/schema.js";
import { StandIn } from "../../../src/sandbox/stand-in.js";
import { fileOf, HARMS } from "../../support/damage.js";
import { kalah } from "../../support/process.js";
import { backupPath } from "../../support/releases.js";
import { embeddedStorage, storageEnv } from "../../support/scratch.js";

let standIn: StandIn;
const started = [];

beforeEach(async () => {
  standIn = await StandIn.start({ rateLimited: false });
});
afterEach(async () => {
  await Promise.all(started.splice(0).map((running) => running.stop("SIGKILL")));
  await standIn.close();
});

/** A running bot with ratings and a daily backup. */
async function botWithBackup() {
  const storage = embeddedStorage();
  const settings = { ...storageEnv(storage), DISCORD_TOKEN: standIn.token, DISCORD_API_URL: standIn.apiUrl };
  const run = (...args) => started[started.push(kalah(args, settings, storage.dataDir)) - 1];
  const look = async (read) => {
    const { db, close } = await connect(storage);
    return read(db).finally(close);
  };
  await run("restore", backupPath("0.2.0")).exited;
  const file = join(storage.dataDir, await look((db) => fileOf(db, "standings")));
  const bot = run("bot");
  const [, backup] = await bot.says(/"file":"(.*?)".*"Backed up"/);
  const expectAdvice = async (running) => {
    expect([await running.exited, running.output]).toEqual([1, expect.stringContaining("is damaged")]);
    expect(running.output).toContain(`run: kalah restore ${backup}\n`);
  };
  return { ...storage, run, look, file, bot, backup, expectAdvice };
}

it("neither starts on damage nor backs it up, and the command that it names mends it", async () => {
  const { dataDir, run, look, file, bot, backup, expectAdvice } = await botWithBackup();
  await bot.stop();
  const [good, ratings] = [readFileSync(backup), await look((db) => db.$count(standings))];
  HARMS.emptied(file);
  for (const args of [["bot"], ["doctor"], ["backup", "--force", backup]]) await expectAdvice(run(...args));
  expect(readFileSync(backup)).toEqual(good);

  const setAside = () => readdirSync(dataDir).filter((name) => name.startsWith("damaged-"));
  expect([await run("restore", "lock").exited, setAside().length]).toEqual([1, 0]);
  expect([await run("restore", backup).exited, setAside().length]).toEqual([0, 1]);
  expect(await look((db) => db.$count(standings))).toBe(ratings);
});

it("starts no empty database beside the backups of a lost one, and restores into it", async () => {
  const storage = embeddedStorage();
  const backup = join(storage.dataDir, "backups", "daily-2020-01-01T000000Z.jsonl.gz");
  cpSync(backupPath("0.2.0"), backup);
  rmSync(join(storage.dataDir, "postgres"), { recursive: true });
  for (const open of [lookIntoDatabase, openDatabase, lookIntoDatabase, openDatabase])
    await expect(open(storage)).rejects.toThrow(`kalah restore ${backup}`);
  expect(await kalah(["restore", backup], storageEnv(storage), storage.dataDir).exited).toBe(0);
  expect((await lookIntoDatabase(storage)).verdict).toContain("undamaged");
});

it.each(["doctor", "backup"])(
  "finds damage under a running bot with %s, and the bot stops",
  async (command) => {
    const { run, file, bot, expectAdvice } = await botWithBackup();
    await run("doctor").says(/ok +database: .* found no damage/);
    HARMS.deleted(file);
    await expectAdvice(run(command));
    await expectAdvice(bot);
  },
);
