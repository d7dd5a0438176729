// Records a release for test/release: its public interface, a database in use, a backup of that, and what Discord holds.
// Usage: npm run record-release -- VERSION [path of that release's dist/cli/main.js]
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { StandIn } from "../src/sandbox/stand-in.js";
import { Cluster, freePort, postgresProgram } from "../test/support/cluster.js";
import { Player } from "../test/support/player.js";
import { MAIN, Running } from "../test/support/process.js";
import { cliFacts, commandFacts, exportFacts, httpFacts } from "../test/support/public-interface.js";
import { backupPath, describeDiscord, releasePath } from "../test/support/releases.js";
import { Clock } from "./release/clock.js";
import * as alerts from "./release/scenes/alerts.js";
import { basics } from "./release/scenes/basics.js";
import * as boards from "./release/scenes/boards.js";
import * as people from "./release/scenes/people.js";
import * as seeks from "./release/scenes/seeks.js";
import * as tournaments from "./release/scenes/tournaments.js";
import { Stage } from "./release/stage.js";

const [version, main = MAIN] = process.argv.slice(2);
if (!version) throw new Error("Name the release, as in: npm run record-release -- 0.1.0");
if (existsSync(releasePath(version)))
  throw new Error(`${version} is recorded already, and must never change.`);

const scratch = mkdtempSync(join(tmpdir(), "kalah-release-"));
const [cluster, port] = [await Cluster.create(), await freePort()];
const clock = new Clock(scratch, cluster.url);
const standIn = await StandIn.start({ now: clock.now, rateLimited: false });
const stage = new Stage(standIn, clock);
const settings = { DISCORD_TOKEN: standIn.token, DISCORD_API_URL: standIn.apiUrl, DATABASE_URL: cluster.url };
const bot = new Running([main, "bot"], { ...settings, ...clock.settings, HTTP_PORT: port }, scratch);
try {
  await bot.says(/is ready/);
  // The interface comes first, because the scenes leave clocks running.
  const facts = { commands: commandFacts(standIn.world.commands), cli: await cliFacts(main) };
  const casts = await stage.play({ ...people, ...tournaments, ...seeks, ...boards, basics, ...alerts });
  const zoe = casts.veteran?.zoe;
  assert(zoe instanceof Player, "The veteran scene must name Zoe, whose export is recorded.");
  const used = { http: await httpFacts(port), export: await exportFacts(zoe) };
  await bot.stop();
  const discord = describeDiscord(standIn, casts);

  const backup = new Running([main, "backup", backupPath(version)], settings, scratch);
  if ((await backup.exited) !== 0) throw new Error(backup.output);
  const dumpOptions = ["--inserts", "--no-owner", "--no-privileges"];
  const dump = String(
    execFileSync(postgresProgram("pg_dump"), [...dumpOptions, cluster.url], { maxBuffer: 1e8 }),
  );
  mkdirSync(releasePath(version));
  const save = (name: string, data: string | Buffer): void => writeFileSync(releasePath(version, name), data);
  save("interface.json", `${JSON.stringify({ ...facts, ...used }, null, 2)}\n`);
  // Lines that begin with a backslash are commands for psql, not SQL.
  save("database.sql.gz", gzipSync(dump.replace(/^\\.*$/gm, "")));
  save("discord.json.gz", gzipSync(JSON.stringify(discord)));
  console.log(`Recorded ${version} in ${releasePath(version)} and ${backupPath(version)}`);
} finally {
  await bot.stop();
  await Promise.all([standIn.close(), cluster.remove()]);
  rmSync(scratch, { recursive: true });
}
