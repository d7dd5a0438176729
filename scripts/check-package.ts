// Installs the package in an empty folder, from `npm pack` or else from the given source (such as a git URL),
// and plays against the computer through the installed `kalah bot`, then opens the installed `kalah demo`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { StandIn } from "../src/sandbox/stand-in.js";
import { houses, Player } from "../test/support/player.js";
import { Running } from "../test/support/process.js";

const folder = mkdtempSync(join(tmpdir(), "kalah-package-"));
const standIn = await StandIn.start();
const started: Running[] = [];
const installed = (command: string): Running => {
  const settings = { DISCORD_TOKEN: standIn.token, DISCORD_API_URL: standIn.apiUrl };
  started.unshift(new Running([join(folder, "node_modules/.bin/kalah"), command], settings, folder));
  return started[0] as Running;
};

try {
  if (!process.argv[2]) execFileSync("npm", ["pack", "--silent", "--pack-destination", folder]);
  const source = process.argv[2] ?? `./${readdirSync(folder)[0]}`;
  writeFileSync(join(folder, "package.json"), "{}");
  execFileSync("npm", ["install", "--no-audit", "--no-fund", source], { cwd: folder, stdio: "inherit" });

  const { world } = standIn;
  const player = new Player(standIn, world.addUser("Player"), world.addChannel("games", world.addGuild()));
  const bot = installed("bot");
  await bot.says(/is ready/);
  const board = await player.type("/kalah play level:6 first:opponent");
  for (let tries = 0; houses(board).length === 0 && tries < 600; tries++) await sleep(100);
  assert.match(board.content, /played \*\*C, F\*\*/);
  assert.equal(houses(await player.type("/kalah puzzle")).length >= 3, true);
  assert.equal(await bot.stop(), 0);

  const [url] = await installed("demo").says(/http:\/\/127\S+/);
  const page = await (await fetch(url)).text();
  const linked = page.match(/(?<=(?:src|href)=")\/[^"]+/g) ?? [];
  assert.notEqual(linked.length, 0);
  for (const path of linked) assert.equal((await fetch(url + path)).status, 200, path);
  console.log("The installed bot and demo run.");
} finally {
  await Promise.all(started.map((running) => running.stop()));
  await standIn.close();
  rmSync(folder, { recursive: true, force: true });
}
