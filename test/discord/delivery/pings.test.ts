import { describe, expect, it } from "vitest";
import { HOUR, MINUTE } from "../../../src/club/club.js";
import { notices } from "../../../src/db/schema.js";
import { gameIdOf, useBot } from "../../support/harness.js";
import { houses } from "../../support/player.js";
import { organise } from "../features/organising/support.js";
import { started } from "../features/tournaments/started.js";

const bot = useBot();
const choose = async (player, alerts) =>
  player.send(await player.type("/kalah preferences"), "pref-alerts", [alerts]);
const block = async (player, other) =>
  player.send(await player.type("/kalah preferences"), `block:${other.id}:1`);
const saying = (channel, text) => bot.posted(channel).filter(({ content }) => content.includes(text));

describe("an organiser", () => {
  it("pings twice by ten renames, and the last name is told later in place of the others", async () => {
    const { players, channel, organiser, edit } = await organise(bot, "start:3d", 3);
    const [plain, blocker, silent] = players;
    await Promise.all([block(blocker, organiser), choose(silent, "none")]);
    for (let number = 1; number <= 10; number++) {
      await edit({ name: `Cup ${number}` });
      await bot.settle();
    }
    expect(players.map(({ phone }) => phone.pushes.length)).toEqual([2, 0, 0]);
    expect(saying(channel, "🏆 **")).toEqual([]);
    await edit({ start: "2d" });
    await bot.settle();
    expect(plain.phone.pushes).toHaveLength(3);
    await bot.pass(HOUR);
    expect(plain.phone.pushes).toHaveLength(4);
    expect(plain.phone.pushes.at(-1)).toContain("Cup 10");
  });

  it("cannot bring a start forward untold, and is always heard calling it off", async () => {
    const { players, organiser, message, id, edit, load } = await organise(bot, "start:3d");
    for (const typed of [{ name: "A" }, { name: "B" }, { clock: "5+3" }, { start: "3h" }, { start: "4h" }]) {
      await edit(typed);
      await bot.settle();
    }
    const { startsAt } = await load();
    expect((await edit({ start: "2m" })).content).toContain("So that players hear in time");
    expect((await load()).startsAt).toBe(startsAt);
    await organiser.send(message, `call-off-sure:${id}`);
    await bot.settle();
    expect(players[0].phone.pushes.at(-1)).toContain("Called off");
  });

  it("causes no DM to somebody who has not chosen those, when the channel refuses", async () => {
    const { players, channel, edit } = await organise(bot, "start:3d");
    await choose(players[1], "dm");
    channel.denied = ["SendMessages"];
    await edit({ start: "2d" });
    await bot.pass(MINUTE);
    expect(players.map(({ id }) => bot.posted(bot.world.directChannel(id)).length)).toEqual([0, 1]);
  });
});

describe("offers of a draw and a takeback", () => {
  async function pester(table) {
    const board = await bot.play(table, await bot.game(table, "rated:false seeds:7"), "Aa");
    await table.prepare?.();
    for (let moves = 0; moves < 20; moves++) {
      const { step } = await bot.record(board);
      await table.one.send(board, `${moves < 10 ? "draw" : "takeback"}:${gameIdOf(board)}:${step}`);
      await bot.settle();
      await bot.play(table, board, houses(board)[0].label[0]);
      await bot.settle();
    }
    await bot.resign(table.two, board);
    return table.two.phone.pushes.filter((text) => /draw|take back/.test(text));
  }

  it("at every move ping twice each, and are taken down", async () => {
    const table = bot.server();
    expect(await pester(table)).toHaveLength(4);
    expect([
      ...saying(table.channel, "offered you a draw"),
      ...saying(table.channel, "asked to take"),
    ]).toEqual([]);
  });

  it("do not ping somebody who has blocked their opponent", async () => {
    const table = bot.server();
    expect(await pester({ ...table, prepare: () => block(table.two, table.one) })).toEqual([]);
  });
});

describe("a challenge", () => {
  const challenge = ({ one, two }) => one.type(`/kalah challenge opponent:${two.id}`);

  it("pings twice an hour, and its receipts are then forgotten", async () => {
    const table = bot.server();
    for (let count = 0; count < 4; count++) await table.one.click(await challenge(table), "Cancel");
    expect(table.two.phone.pushes).toHaveLength(2);
    await bot.pass(HOUR);
    expect((await bot.db.select().from(notices)).filter(({ playerId }) => playerId === table.two.id)).toEqual(
      [],
    );
    expect((await challenge(table)).notified).toEqual([table.two.id]);
  });

  it("always pings a friend who accepts", async () => {
    const table = bot.server();
    for (let count = 0; count < 4; count++) await table.two.click(await challenge(table), "Accept");
    expect(table.two.phone.pushes).toHaveLength(4);
  });
});

it("nothing pings somebody who wants no alerts", async () => {
  const { players, channel, playOn, load, add } = await started(bot, "ABD", "clock:3+0");
  const quiet = players.A;
  await choose(quiet, "none");
  const before = quiet.phone.pushes.length;
  await playOn("ABD");
  expect((await load()).state).toBe("finished");
  await players.B.type(`/kalah challenge opponent:${quiet.id}`);
  const seek = await quiet.click(await quiet.type("/kalah lobby"), "Daily");
  expect(seek.content).toContain("Your alerts are off");
  const { C: other } = add("C");
  await other.click(await other.type("/kalah lobby"), "Daily");
  await bot.pass(5 * MINUTE);
  expect(saying(channel, `<@${quiet.id}> <@${players.B.id}>`).at(-1).notified).toEqual([
    players.B.id,
    players.D.id,
  ]);
  expect(quiet.phone.pushes).toHaveLength(before);
});
