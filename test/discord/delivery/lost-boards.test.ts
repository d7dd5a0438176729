import { describe, expect, it, vi } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../../src/club/club.js";
import { loadTournament } from "../../../src/club/tournaments/record.js";
import { Publisher } from "../../../src/discord/delivery/publisher.js";
import { clockHelpers } from "../../support/clocks.js";
import { gameIdOf, useBot } from "../../support/harness.js";
import { houses } from "../../support/player.js";
import { started } from "../features/tournaments/started.js";

const bot = useBot();
const { secondsLeft, live, expectLossAfter } = clockHelpers(bot);
const playable = (channel) => bot.posted(channel).filter((message) => houses(message).length > 0);
/** The gateway keeps its events in order, so this reply comes after all the earlier ones have been heard. */
const heard = () =>
  bot
    .server()
    .one.type("/kalah help")
    .then(() => bot.settle());

async function inThread(options) {
  const table = bot.server();
  await table.manager.send(await table.manager.type("/kalah settings"), "set-threads:1");
  const challenge = await bot.game(table, options);
  await bot.settle();
  const thread = bot.world.channels.get(challenge.id);
  const seats = { one: table.one.in(thread), two: table.two.in(thread) };
  return { table, thread, seats, board: await bot.play(seats, playable(thread)[0], "Aa") };
}

describe("a deleted board", () => {
  it.each([
    ["0.5+0", 20 * SECOND, 30],
    ["0.5+0", HOUR, 30],
    ["1d", 2 * MINUTE, 86_400],
    ["1d", 2 * DAY, 86_400],
  ])(
    "at %s is posted again after %i ms, with one ping and the time that it had",
    async (clock, wait, seconds) => {
      const table = bot.server();
      const board = await bot.play(table, await bot.game(table, `clock:${clock}`), "Aa");
      bot.world.remove(board.id);
      await bot.pass(wait);
      await bot.pass(0);
      const [again, ...others] = bot.posted(table.channel);
      expect(await secondsLeft(again)).toBe(seconds);
      expect(others).toMatchObject([
        { notified: [table.one.id, table.two.id], content: expect.stringMatching(`deleted.*/${again.id}$`) },
      ]);
      await expectLossAfter(again, seconds);
    },
  );

  it("gives back no more than the board last showed", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table, "clock:5+0"), "Aa");
    await bot.pass(3 * MINUTE + 10 * SECOND);
    bot.world.remove(board.id);
    await bot.pass(MINUTE);
    expect(await secondsLeft(playable(table.channel)[0])).toBe(120);
  });

  it("stops the clock where only a token could edit it", async () => {
    const table = bot.server({ restriction: "user-install" });
    const board = await bot.play(table, await bot.game(table, "clock:1+0"), "Aa");
    bot.world.remove(board.id);
    await bot.pass(5 * MINUTE);
    expect(await bot.record(board)).toMatchObject({ endedAt: null, pauseReason: "unreachable" });
  });
});

describe("a deleted thread", () => {
  it.each([
    ["is reported", (id) => bot.standIn.gateway.deleteChannel(id), 50],
    ["goes unreported", (id) => bot.world.removeChannel(id), 60],
  ])("that %s leaves its match to go on in the channel", async (_name, remove, seconds) => {
    const { table, thread } = await inThread("clock:1+0 games:2");
    await bot.pass(10 * SECOND);
    remove(thread.id);
    await heard();
    if (playable(table.channel).length === 0) await bot.pass(20 * SECOND);
    const [board] = playable(table.channel);
    expect(await secondsLeft(board)).toBe(seconds);
    expect(table.one.phone.pushes.at(-1)).toContain("was deleted");
    await bot.resign(table.one, board);
    expect(playable(table.channel)).toMatchObject([{ content: expect.stringContaining("Game 2") }]);
  });

  it("does not get the next game of a match", async () => {
    const { table, thread, seats, board } = await inThread("clock:1+0 games:2");
    await seats.one.click(await seats.one.more(board, "Resign"), "Resign");
    bot.world.removeChannel(thread.id);
    await bot.settle();
    expect(playable(table.channel)).toHaveLength(1);
    expect(table.two.phone.pushes.at(-1)).toContain("has begun");
  });
});

it("a deleted channel stops the clock, bars no seek, and lets the game go on elsewhere", async () => {
  const table = bot.server();
  const other = bot.world.addChannel("other", table.guildId);
  const board = await bot.play(table, await bot.game(table, "clock:1+0"), "Aa");
  const [one, two] = [table.one.in(other), table.two.in(other)];
  await one.send(await one.type("/kalah preferences"), "pref-alerts", ["dm"]);
  bot.standIn.gateway.deleteChannel(table.channel.id);
  await heard();
  await bot.pass(HOUR);
  expect(bot.posted(bot.world.directChannel(one.id))).toMatchObject([
    { content: expect.stringContaining("The clock is stopped") },
  ]);
  expect(bot.posted(bot.world.directChannel(two.id))).toEqual([]);
  expect((await two.click(await two.type("/kalah lobby"), "Blitz 5+3")).content).toContain("Looking");
  await one.send(await one.type("/kalah games"), `show:${gameIdOf(board)}`);
  await bot.settle();
  expect(await secondsLeft(playable(other)[0])).toBe(60);
  expect(two.phone.pushes.at(-1)).toContain("Play on here");
});

it("a deleted channel's game goes on in the channel of the lobby", async () => {
  const table = bot.server();
  const other = bot.world.addChannel("other", table.guildId);
  await table.manager.in(other).send(await table.manager.in(other).type("/kalah lobby"), "lobby-post");
  await bot.play(table, await bot.game(table, "clock:1+0"), "Aa");
  await bot.settle();
  bot.standIn.gateway.deleteChannel(table.channel.id);
  await heard();
  expect(playable(other)).toHaveLength(1);
  expect(table.two.phone.pushes.at(-1)).toContain("Play on here");
});

it.each([
  ["the lobby's channel", false],
  ["the next channel for games", true],
])(
  "a deleted forum post's game and tournament go on in %s, and other posts keep theirs",
  async (_name, limited) => {
    const { guildId, channel, manager, ...table } = bot.server();
    const forum = bot.world.addChannel("forum", guildId, { kind: "forum" });
    const [post, other] = ["post", "other"].map((name) =>
      bot.world.addChannel(name, guildId, { parentId: forum.id }),
    );
    const settings = await manager.type("/kalah settings");
    await (limited
      ? manager.send(settings, "set-channels", [forum.id, channel.id])
      : manager.send(settings, "lobby-post"));
    const seats = { one: table.one.in(post), two: table.two.in(post) };
    await bot.play(seats, await bot.game(seats, "clock:1+0"), "Aa");
    const cups = [
      await seats.one.type("/kalah tournament"),
      await table.two.in(other).type("/kalah tournament"),
    ].map(gameIdOf);
    await bot.settle();
    bot.standIn.gateway.deleteChannel(post.id);
    await heard();
    const [board] = playable(channel);
    expect(await secondsLeft(board)).toBe(60);
    expect(table.two.phone.pushes.at(-1)).toContain(board.id);
    const places = await Promise.all(cups.map(async (id) => (await loadTournament(bot.db, id)).channelId));
    expect(places).toEqual([channel.id, other.id]);
    expect((await manager.type("/kalah settings")).content).not.toContain("⚠");
    await expectLossAfter(board, 60);
  },
);

it("a ping that leads to a board goes when the board is deleted, or when both have moved", async () => {
  const table = bot.server();
  await bot.resign(table.one, await bot.play(table, await bot.game(table, "clock:5+0 games:2"), "Aa"));
  const links = () =>
    bot.posted(table.channel).flatMap(({ content }) => /channels\/\d+\/\d+\/(\d+)$/.exec(content)?.[1] ?? []);
  for (let deletions = 0; deletions < 2; deletions++) {
    const [{ id }] = playable(table.channel);
    expect(links()).toEqual([id]);
    bot.world.remove(id);
    await bot.pass(MINUTE);
  }
  const [board] = playable(table.channel);
  const seats = { one: table.two, two: table.one };
  await bot.play(seats, board, "A").then(() => bot.settle());
  expect(links()).toEqual([board.id]);
  await bot.play(seats, board, "a").then(() => bot.settle());
  expect(links()).toEqual([]);
});

it("after a long outage, a fast game pings both players and waits for them", async () => {
  const table = bot.server();
  const board = await bot.play(table, await bot.game(table, "clock:1+0"), "Aa");
  await bot.settle();
  await bot.restart(2 * HOUR);
  await bot.settle();
  const until = `Break until <t:${(bot.time + 15 * MINUTE) / 1000}:t>`;
  expect(board.content).toContain(until);
  for (const { phone } of [table.one, table.two]) expect(phone.pushes.at(-1)).toContain("was cut off");
  await bot.pass(5 * MINUTE);
  await bot.play(table, board, "F");
  expect(board.content).toContain(until);
  await bot.pass(10 * MINUTE);
  expect(board.content).toContain("🔴 under 1 minute");
  await expectLossAfter(board, 60);
});

describe("a board that Discord took just before the bot died", () => {
  const dieBeforeRecording = () =>
    vi.spyOn(Publisher.prototype, "move").mockRejectedValue(new Error("Killed"));

  it.each([20 * SECOND, HOUR])("is not posted again for a match's next game, %i ms later", async (downMs) => {
    const table = bot.server();
    const first = await bot.play(table, await bot.game(table, "clock:5+0 games:2"), "Aa");
    const dying = dieBeforeRecording();
    await bot.resign(table.one, first);
    dying.mockRestore();
    await bot.restart(downMs);
    await bot.settle();
    const boards = playable(table.channel);
    expect(boards).toHaveLength(1);
    expect((await bot.record(boards[0])).messageId).toBe(boards[0].id);
    expect(table.one.phone.pushes).toContainEqual(expect.stringContaining("has begun"));
  });

  it.each(["play first:me", "challenge", "tournament"])(
    "is not posted again after the reply to /kalah %s",
    async (line) => {
      const { one, channel } = bot.server();
      const dying = dieBeforeRecording();
      await one.type(`/kalah ${line}`);
      dying.mockRestore();
      await bot.restart(MINUTE);
      await bot.settle();
      expect(bot.posted(channel)).toHaveLength(1);
    },
  );
});

describe("while Discord reports a server as down", () => {
  it.each([
    ["in a session", () => heard()],
    ["across a restart", () => heard().then(() => bot.restart(MINUTE))],
  ])("%s, a tournament starts no game, and forfeits nobody", async (_name, meanwhile) => {
    const cup = await started(bot, "ABCD", "format:round-robin clock:3+0");
    await cup.playRound("ABCD");
    bot.standIn.gateway.beginOutage(cup.channel.guildId);
    await meanwhile();
    for (let minutes = 0; minutes < 10; minutes += 2) await bot.pass(2 * MINUTE);
    expect((await cup.load()).games).toHaveLength(2);
    bot.standIn.gateway.addBot(cup.channel.guildId);
    await heard();
    await cup.playOn("ABCD");
    expect((await cup.load()).games.map(({ endReason }) => endReason)).toEqual(Array(6).fill("resignation"));
  });

  it("a board goes on lowering its limit once the server is back", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table, "clock:2+0"), "Aa");
    bot.standIn.gateway.beginOutage(table.guildId);
    await heard();
    await bot.pass(10 * SECOND);
    bot.standIn.gateway.addBot(table.guildId);
    await heard();
    expect(board.content).toContain("under 2 minutes");
    await bot.pass(MINUTE);
    expect(board.content).toContain("under 1 minute");
  });

  it("a server that stays silent after a login keeps its clocks", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table, "clock:1+0"), "Aa");
    bot.standIn.gateway.unavailable.add(table.guildId);
    await bot.restart(MINUTE);
    await live(16);
    await bot.pass(HOUR);
    bot.standIn.gateway.addBot(table.guildId);
    await heard();
    expect((await bot.record(board)).deadline - bot.time).toBeGreaterThanOrEqual(16 * MINUTE);
  });
});
