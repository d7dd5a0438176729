import { describe, expect, it, vi } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../../../src/club/club.js";
import { resign } from "../../../../src/club/games/play.js";
import { shards } from "../../../../src/db/schema.js";
import { clockHelpers } from "../../../support/clocks.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { houses } from "../../../support/player.js";

const bot = useBot();
const { secondsLeft, sitOutRecess } = clockHelpers(bot);
const alertsIn = (channel) =>
  bot.posted(channel).filter(({ content }) => /your move|your time against/.test(content));

describe("a clock", () => {
  it("is suggested as it is typed, and refused with the reason", async () => {
    const { one } = bot.server();
    expect(await one.suggestions("/kalah challenge clock:7+2")).toContain(
      "7+2 · 7 min each, plus 2 s a turn",
    );
    expect(await one.suggestions("/kalah challenge clock:12")).toEqual(
      expect.arrayContaining(["12 hours a move", "12 minutes a move"]),
    );
    expect(await one.type("/kalah challenge clock:**fast**")).toMatchObject(
      privateTo(one, /“\\\*\\\*fast\\\*\\\*” is not a clock.*0\.25\+0/s),
    );
  });

  it("runs through an extra move and adds one increment a turn", async () => {
    const table = bot.server();
    const board = await bot.game(table, "clock:5+3");
    await bot.pass(20 * SECOND);
    await bot.play(table, board, "Aa");
    expect(await secondsLeft(board)).toBe(300);
    await bot.pass(10 * SECOND);
    await bot.play(table, board, "B");
    expect([await secondsLeft(board), board.content]).toEqual([290, expect.stringContaining("again!")]);
    await bot.pass(10 * SECOND);
    await bot.play(table, board, "C");
    expect(board.content).toContain("🔵\u00a04:43");
  });

  it("ends the game by timeout after the token has expired, and before a move that comes too late", async () => {
    const [other, table] = [bot.server(), bot.server()];
    const [idle, late] = [
      await bot.play(other, await bot.game(other, "clock:20+0"), "Aa"),
      await bot.play(table, await bot.game(table, "clock:21+0"), "Aa"),
    ];
    await bot.pass(20 * MINUTE);
    expect(idle.content).toContain("**One** ran out of time");
    bot.time += MINUTE;
    await bot.db.update(shards).set({ aliveAt: bot.time });
    expect((await table.one.click(late, "B")).content).toContain("**One** ran out of time");
    expect((await bot.record(late)).moves).toBe("Aa");
  });

  it.each(["the scheduler", "a click"])(
    "refunds the time lost to an outage, when %s comes first after it",
    async (first) => {
      const table = bot.server();
      const board = await bot.play(table, await bot.game(table, "clock:1+0"), "Aa");
      await bot.pass(20 * SECOND);
      await bot.restart(HOUR);
      if (first === "a click") await bot.play(table, board, "B");
      await bot.settle();
      await sitOutRecess(board, 15);
      expect(await secondsLeft(board)).toBe(40);
      await bot.pass(40 * SECOND);
      expect(board.content).toContain("ran out of time");
    },
  );

  it("lets no flag fall while the gateway is disconnected", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table, "clock:1+0"), "Aa");
    await bot.settle();
    bot.standIn.gateway.drop();
    await expect.poll(() => bot.bot.heartbeat.connected().ids, { interval: 5 }).toEqual([]);
    bot.time += 5 * MINUTE;
    await bot.settle();
    await expect.poll(() => bot.bot.heartbeat.connected().ids).toEqual([0]);
    await bot.settle();
    await sitOutRecess(board, 5);
    expect(await secondsLeft(board)).toBe(60);
  });
});

describe("an alert", () => {
  it("comes once a turn to a player who seems away, once more near the deadline, and is deleted", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table), "A");
    await bot.pass(MINUTE);
    expect(alertsIn(table.channel)).toEqual([]);
    await bot.pass(MINUTE);
    await bot.pass(10 * HOUR);
    const link = `https://discord.com/channels/${table.guildId}/${table.channel.id}/${board.id}`;
    expect(alertsIn(table.channel)).toMatchObject([
      { notified: [table.two.id], content: expect.stringContaining(link) },
    ]);
    await bot.play(table, board, "c");
    await bot.pass(10 * HOUR);
    await bot.pass(HOUR);
    expect(alertsIn(table.channel)).toMatchObject([
      { notified: [table.two.id], content: expect.stringContaining("⏰") },
    ]);
    expect(
      bot.requests.filter(
        ({ method, path }) => method === "POST" && path === `/channels/${table.channel.id}/messages`,
      ),
    ).toHaveLength(2);
    await bot.play(table, board, "a");
    await bot.settle();
    expect(alertsIn(table.channel)).toEqual([]);
    await bot.pass(2 * MINUTE);
    expect(alertsIn(table.channel)).toMatchObject([{ notified: [table.one.id] }]);
    await bot.resign(table.one, board);
    expect(alertsIn(table.channel)).toEqual([]);
  });

  it.each([
    ["moves", (table, board) => bot.play(table, board, "E")],
    ["resigns", (table, board) => resign(bot.club, { gameId: gameIdOf(board), playerId: table.one.id })],
  ])("is deleted if its player %s while it is being sent", async (_name, act) => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table), "Aa");
    const { post } = bot.bot.client.rest;
    const sending = vi.spyOn(bot.bot.client.rest, "post").mockImplementation(async function (route, ...rest) {
      if (route.includes(table.channel.id)) await act(table, board);
      return post.call(this, route, ...rest);
    });
    await bot.pass(2 * MINUTE);
    expect(sending.mock.calls.map(([route]) => route)).toContain(`/channels/${table.channel.id}/messages`);
    sending.mockRestore();
    expect(alertsIn(table.channel)).toEqual([]);
  });

  it("is not sent in a fast game under way", async () => {
    const table = bot.server();
    await bot.play(table, await bot.game(table, "clock:10+0"), "Aa");
    await bot.pass(9 * MINUTE);
    expect(alertsIn(table.channel)).toEqual([]);
  });

  it("goes by DM or not at all, as chosen, and gives up on closed DMs", async () => {
    const table = bot.server();
    const { one, two, channel } = table;
    await one.click(await one.type("/kalah preferences"), "Alerts", ["dm"]);
    await two.click(await two.type("/kalah preferences"), "Alerts", ["none"]);
    const board = await bot.game(table);
    await bot.pass(2 * MINUTE);
    expect(bot.posted(bot.world.directChannel(one.id))).toHaveLength(1);
    await bot.play(table, board, "A");
    await bot.pass(2 * MINUTE);
    expect([...alertsIn(channel), ...bot.posted(bot.world.directChannel(one.id))]).toEqual([]);
    one.user.dmsClosed = true;
    await bot.play(table, board, "a");
    await bot.pass(2 * MINUTE);
    await bot.pass(20 * HOUR);
    expect(alertsIn(channel)).toMatchObject([{ notified: [one.id] }]);
    expect(bot.requests.filter(({ refused }) => refused?.code === 50007)).toHaveLength(1);
  });

  it("is given up quietly when the channel is gone", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table), "Aa");
    bot.world.channels.delete(table.channel.id);
    for (const wait of [HOUR, 20 * HOUR, DAY, DAY]) await bot.pass(wait);
    expect(bot.requests.filter(({ path }) => path.includes(table.channel.id))).toHaveLength(1);
    expect((await bot.record(board)).endReason).toBe("undelivered");
  });
});

describe("with the app installed only by a user", () => {
  it("uses only interaction tokens, and shows a timeout at the next click", async () => {
    const table = bot.server({ restriction: "user-install" });
    const board = await bot.play(table, await bot.game(table), "Aa");
    await bot.pass(2 * DAY);
    expect(bot.requests.filter(({ refused }) => refused)).toEqual([]);
    expect((await table.one.click(board, "B")).content).toContain("ran out of time");
    expect(await table.one.type("/kalah tournament")).toMatchObject(
      privateTo(table.one, /added to this server/),
    );
  });

  it("plays between two people in their own DM, rated globally", async () => {
    const { one, two } = bot.server();
    const chat = bot.world.addChannel("chat", null, { restriction: "user-install" });
    const board = await bot.win({ one: one.in(chat), two: two.in(chat) });
    expect(board.content).toContain("📈 **One** 1500\u00a0→");
    expect(houses(board)).toEqual([]);
    expect((await bot.record(board)).ratingChanges.map(({ pool }) => pool)).toEqual(["global", "global"]);
  });
});
