import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { allTiles } from "../../../src/discord/ui/art/tiles.js";
import { StandIn } from "../../../src/sandbox/stand-in.js";
import { freePort } from "../../support/cluster.js";
import { houses, Player } from "../../support/player.js";
import { kalah } from "../../support/process.js";
import { seekAnywhere } from "../../support/seeks.js";
import {
  embeddedStorage,
  freshStorage,
  postgresUrl,
  scratchFolder,
  storageEnv,
} from "../../support/storage.js";

let standIn: StandIn;
const started = [];
beforeEach(async () => {
  standIn = await StandIn.start({ rateLimited: false });
});
afterEach(async () => {
  await Promise.all(started.splice(0).map((running) => running.stop("SIGKILL")));
  await standIn.close();
});

function run(args, settings, folder = scratchFolder()) {
  started.push(
    kalah(args, { DISCORD_TOKEN: standIn.token, DISCORD_API_URL: standIn.apiUrl, ...settings }, folder),
  );
  return started.at(-1);
}

async function ready(settings, folder) {
  const running = run(["bot"], settings, folder);
  await running.says(/is ready/);
  return running;
}

function pair() {
  const channel = standIn.world.addChannel("games", standIn.world.addGuild());
  return ["One", "Two"].map((name) => new Player(standIn, standIn.world.addUser(name), channel));
}

describe("kalah bot", () => {
  it("exits with the cause, and runs no demo, if a host has set PORT but no token", async () => {
    const running = run([], { DISCORD_TOKEN: "", PORT: await freePort() });
    expect([await running.exited, running.output]).toEqual([
      1,
      expect.stringMatching(/^DISCORD_TOKEN is not set.*No demo was started: PORT is set.*\n$/),
    ]);
  });

  it("loses nothing to kill -9, reports its health, and stops cleanly", async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, ".env"), `\ufeffDISCORD_TOKEN="Bot ${standIn.token}"\r\nDATABASE_URL=\r\n`);
    const settings = { ...storageEnv(await freshStorage()), DISCORD_TOKEN: "", HTTP_PORT: await freePort() };
    const [one, two] = pair();
    const first = await ready(settings, folder);
    expect(first.stderr).toContain(
      `client_id=${standIn.world.bot.id}&scope=bot+applications.commands&permissions=309237681152`,
    );
    const challenge = await one.type("/kalah challenge");
    const board = await one.click(
      await two.click(await one.type("/kalah challenge first:me"), "Accept"),
      "C",
    );
    await two.type("/kalah play level:2 first:opponent");
    await first.stop("SIGKILL");

    const second = await ready(settings, folder);
    expect((await one.click(board, "F")).content).toContain("**One** played **C, F**");
    expect(houses(await two.click(challenge, "Accept"))).toHaveLength(6);
    // If the process was killed before it saved the message's id, the board is posted again.
    await expect
      .poll(
        () =>
          standIn.world.visible(two.channel.id).findLast(({ content }) => content.includes("Computer"))
            .content,
      )
      .toMatch(/\*\*Two\*\*'s turn\n\*\*Sprout\*\* played /);
    const get = (path) => fetch(`http://127.0.0.1:${settings.HTTP_PORT}${path}`);
    expect([(await get("/healthz")).status, (await get("/other")).status]).toEqual([200, 404]);
    expect(await (await get("/metrics")).text()).toContain(
      'kalah_interaction_seconds_count{verdict="answered"} 2',
    );
    expect(await second.stop()).toBe(0);
    expect(
      second.stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).msg),
    ).toEqual(expect.arrayContaining(["Ready", "Stopped"]));
    expect(first.output + second.output).not.toMatch(new RegExp(`${standIn.token}|aW50ZXJhY3Rpb2`));
  });

  it.each([
    ["no token", { DISCORD_TOKEN: "" }, /DISCORD_TOKEN is not set/],
    ["a wrong token", { DISCORD_TOKEN: "wrong.token" }, /refused DISCORD_TOKEN.*Reset Token/],
    [
      "no database",
      async () => ({ DATABASE_URL: `postgres://me:hush@127.0.0.1:${await freePort()}/x` }),
      /^The database cannot be reached(?!.*hush)/,
    ],
    [
      "no Discord",
      async () => ({ DISCORD_API_URL: `http://127.0.0.1:${await freePort()}/api` }),
      /Discord cannot be reached/,
    ],
  ])("exits with one sentence when there is %s", async (_name, settings, sentence) => {
    const running = run(["bot"], {
      ...storageEnv(embeddedStorage()),
      ...(typeof settings === "function" ? await settings() : settings),
    });
    expect(await running.exited).toBe(1);
    expect(running.output.trim().split("\n")).toEqual([expect.stringMatching(sentence)]);
  });

  it("keeps a second process out of its folder, and exits if its token is reset", async () => {
    const settings = storageEnv(embeddedStorage());
    const first = await ready(settings);
    const second = run(["bot"], settings);
    expect([await second.exited, second.output]).toEqual([
      1,
      expect.stringMatching(/^Another Kalah process is using .*\n$/),
    ]);
    standIn.gateway.drop(4004);
    expect([await first.exited, first.stderr]).toEqual([1, expect.stringContaining("Reset Token")]);
  });

  it("starts with no argument as a panel would have it, and backs up while it runs", async () => {
    const folder = scratchFolder();
    const settings = { ...storageEnv(embeddedStorage()), PORT: await freePort(), MEMORY_MB: "420" };
    const running = run([], settings);
    await running.says(/"engine":\{"workers":1,"tableMb":8,"endgameSeeds":17\}/);
    await running.says(/daily-.*"Backed up"/);
    await expect.poll(async () => (await fetch(`http://127.0.0.1:${settings.PORT}/`)).status).toBe(200);
    const [one, two] = pair();
    const board = await two.click(await one.type("/kalah challenge first:me"), "Accept");
    expect(await run(["backup", "live.gz"], settings, folder).exited).toBe(0);
    expect(await running.stop()).toBe(0);

    const moved = storageEnv(await freshStorage());
    expect(await run(["restore", "live.gz"], moved, folder).exited).toBe(0);
    await ready(moved);
    expect((await one.click(board, "C")).content).toContain("again!");
  });

  it.each([
    [["bakup"], /unknown command 'bakup'.*Did you mean backup/s],
    [["doctor", "--channel", "#games"], /not a channel's id, mention or link/],
  ])("refuses %j", async (args, sentence) => {
    const running = run(args, {});
    expect([await running.exited, running.stderr]).toEqual([1, expect.stringMatching(sentence)]);
  });

  it("waits rather than use the day's last logins", async () => {
    standIn.gateway.loginsLeft = 20;
    const running = run(["bot"], storageEnv(embeddedStorage()));
    await running.says(/this one waits/);
    expect([await running.stop(), standIn.gateway.loginsLeft]).toEqual([0, 20]);
  });

  it.skipIf(!postgresUrl)(
    "shares one Postgres between processes that start together, each with its shard, and pairs people across them",
    async () => {
      const settings = { ...storageEnv(await freshStorage()), SHARD_COUNT: "2" };
      await Promise.all(["0", "1"].map((SHARDS) => ready({ ...settings, SHARDS })));
      const pairs = [pair()];
      standIn.world.newId();
      pairs.push(pair());
      expect(new Set(pairs.map(([{ channel }]) => (BigInt(channel.guildId) >> 22n) % 2n)).size).toBe(2);
      for (const [one, two] of pairs)
        expect(houses(await two.click(await one.type("/kalah challenge"), "Accept"))).toHaveLength(6);

      const strangers = pairs.map(([one]) => one);
      const boards = await Promise.all(strangers.map((player) => seekAnywhere(player)));
      const playable = () => boards.map((board) => houses(board).length > 0);
      await expect.poll(playable, { timeout: 10_000 }).toContain(true);
      const first = playable().indexOf(true);
      for (const [index, house] of [
        [first, "A"],
        [1 - first, "a"],
        [first, "B"],
      ]) {
        await expect.poll(() => playable()[index], { timeout: 10_000 }).toBe(true);
        await strangers[index].click(boards[index], house);
      }
    },
  );
});

describe("the owner's commands", () => {
  it("diagnose a new bot and a healthy one, and move it through a backup", async () => {
    const folder = scratchFolder();
    const settings = { DATA_DIR: join(folder, "data") };
    const before = run(["doctor"], settings);
    expect([await before.exited, before.stdout]).toEqual([
      1,
      expect.stringMatching(/ok +token.*ok +database.*MEND +migrations.*MEND +commands.*MEND +emojis/s),
    ]);
    const wrong = run(["doctor"], { ...settings, DISCORD_TOKEN: "wrong" });
    expect([await wrong.exited, wrong.stdout]).toEqual([
      1,
      expect.stringMatching(/MEND +token: .*Reset Token/),
    ]);

    const first = await ready(settings);
    const [one, two] = pair();
    const board = await two.click(await one.type("/kalah challenge first:me"), "Accept");
    await expect.poll(() => standIn.world.emojis.size).toBe(allTiles().length);
    expect(await run(["doctor"], settings).exited).toBe(0);
    await first.stop();
    const after = run(["doctor"], settings);
    expect([await after.exited, after.stdout.match(/^ok/gm).length]).toEqual([0, 6]);
    const tried = run(["doctor", "--channel", `<#${one.channel.id}>`], settings);
    expect([await tried.exited, tried.stdout]).toEqual([0, expect.stringMatching(/^ok +thread/m)]);

    const moved = postgresUrl ? storageEnv(await freshStorage()) : { DATA_DIR: join(folder, "new") };
    expect(await run(["backup", "kalah.gz"], settings, folder).exited).toBe(0);
    const again = run(["backup", "kalah.gz"], settings, folder);
    expect([await again.exited, again.stderr]).toEqual([1, expect.stringContaining("--force")]);
    const missing = run(["restore", "other.gz"], moved, folder);
    expect([await missing.exited, missing.stderr]).toEqual([
      1,
      expect.stringContaining("other.gz cannot be read"),
    ]);
    const restored = run(["restore", "kalah.gz"], moved, folder);
    expect([await restored.exited, restored.output]).toEqual([
      0,
      expect.stringMatching(/Restored \d+ rows.*100%/s),
    ]);
    await ready(moved);
    expect((await one.click(board, "C")).content).toContain("again!");
  });

  it("analyse moves, a position or an exported game as readable text", async () => {
    const folder = scratchFolder();
    writeFileSync(
      join(folder, "game.jsonl"),
      '\ufeff```json\r\n{"rules":{"opening":"pie"},"moves":"CF"}\r\n```',
    );
    const analyse = async (...args) => {
      const running = run(["analyse", ...args], {}, folder);
      return [await running.exited, running.output];
    };
    expect(await analyse("c")).toEqual([
      0,
      expect.stringMatching(/4,4,0,5,5,5\/1.*A +-6 +proven.*F +\+8 +proven +<- best/s),
    ]);
    expect(await analyse("0,0,0,0,0,1/22/2,0,0,0,0,4/19", "S", "f", "--leftovers", "uncounted")).toEqual([
      0,
      expect.stringContaining("South has won"),
    ]);
    expect(await analyse("--file", "game.jsonl", "--ms", "50")).toEqual([
      0,
      expect.stringMatching(/2\. F +-8 +proven +B was better by 8.*\* +\+8 +proven +<- best/s),
    ]);
    expect(await analyse("CC")).toEqual([1, expect.stringContaining("Move 2 (C) is illegal")]);
  });
});
