// The tests share one clock, so each begins later than the one before. 6 May 2030 is a Monday.
import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../../../src/club/club.js";
import { publish } from "../../../../src/club/events.js";
import { runProgramme } from "../../../../src/club/programme/run.js";
import { serversDescribed, tookPart } from "../../../../src/club/servers/events.js";
import { programmes } from "../../../../src/db/schema.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { useBot } from "../../../support/harness.js";
import { useProgrammes } from "./support.js";

const bot = useBot();
const { open, start, until, news, stored, heard, parts } = useProgrammes(bot);
const ONLY_PUZZLE = { off: ["Vote game", "Recap", "Arena"] };

describe("the timetable", () => {
  it("gives each day a puzzle and one evening post, and pings nobody", async () => {
    const { channel } = await start("2030-05-05T07:00Z");
    expect(news(channel).sort()).toEqual(["puzzle 05-05", "votes"]);
    await until("2030-05-06T08:59Z");
    expect(news(channel)).toEqual([]);
    await until("2030-05-12T23:00Z");
    expect(news(channel)).toEqual([
      ...["puzzle 05-06", "recap 04-29", "puzzle 05-07", "votes", "puzzle 05-08", "votes"],
      ...["puzzle 05-09", "### 🏆 Weekly arena", "puzzle 05-10", "votes", "puzzle 05-11", "votes"],
      ...["puzzle 05-12", "votes"],
    ]);
    const posts = bot.requests.filter(({ method, path }) => method === "POST" && path.includes(channel.id));
    expect(posts.filter(({ body }) => !(body.flags & 4096))).toEqual([]);
    expect(bot.world.pushes).toEqual([]);
    parts.hasRecap = false;
    await until("2030-05-13T23:00Z");
    expect(news(channel)).toEqual(["puzzle 05-13", "votes"]);
  });

  it("skips what an outage has missed, and makes up for a slot only at a sensible hour", async () => {
    const { channel } = await start("2030-05-17T12:00Z");
    news(channel);
    await bot.restart(Date.parse("2030-05-20T22:30Z") - bot.time);
    await bot.settle();
    expect(news(channel)).toEqual([]);
    await bot.restart(Date.parse("2030-05-21T19:00Z") - bot.time);
    await bot.settle();
    expect(news(channel).sort()).toEqual(["puzzle 05-21", "recap 05-13"]);
    await bot.restart(MINUTE);
    await bot.settle();
    expect(news(channel)).toEqual([]);
  });

  it("posts once when two processes run it together", async () => {
    const { channel, guildId } = await start("2030-05-26T12:00Z");
    news(channel);
    bot.time = Date.parse("2030-05-27T09:00Z");
    await Promise.all([1, 2, 3].map(() => runProgramme(bot.club, guildId)));
    await bot.settle();
    expect(news(channel)).toEqual(["puzzle 05-27"]);
  });

  it("gives no day a third post, and no puzzle twice, when the zone changes", async () => {
    const { channel, manager, panel } = await start("2030-06-01T12:00Z", { zone: "America/Los_Angeles" });
    await until("2030-06-03T02:00Z", HOUR);
    expect(news(channel).slice(2)).toEqual(["puzzle 06-02", "votes"]);
    // In Tokyo, those two were posted on 3 June.
    await manager.send(panel, "programme-zone", ["Asia/Tokyo"]);
    await until("2030-06-03T23:00Z");
    expect(news(channel)).toEqual([]);
    await until("2030-06-04T01:00Z");
    expect(news(channel)).toEqual(["puzzle 06-04"]);
    await manager.send(panel, "programme-zone", ["America/Los_Angeles"]);
    await until("2030-06-05T00:00Z");
    expect(news(channel)).toEqual(["recap 05-27"]);
  });

  it("goes quiet after two weeks, and wakes for a puzzle or a game", async () => {
    const table = await start("2030-06-09T12:00Z", ONLY_PUZZLE);
    const { channel, guildId: serverId, manager, one } = table;
    await until("2030-06-26T12:00Z", DAY);
    expect(news(channel).at(-1)).toBe("puzzle 06-22");
    expect(await stored(table)).toMatchObject({ dueAt: null });
    expect((await open(manager)).content).toContain("I am resting");
    await Promise.all([1, 2, 3].map(() => publish(bot.club, bot.db, tookPart, { serverId })));
    await bot.settle();
    expect(news(channel)).toEqual(["puzzle 06-26"]);

    await until("2030-07-12T12:00Z", DAY);
    news(channel);
    await one.type("/kalah play private:true first:me");
    await bot.settle();
    expect(news(channel)).toEqual(["puzzle 07-12"]);
  });

  it("does not take a long outage for two idle weeks", async () => {
    const { channel } = await start("2030-08-01T12:00Z", ONLY_PUZZLE);
    await bot.restart(20 * DAY);
    await bot.pass(DAY);
    expect(news(channel)).toEqual(["puzzle 08-01", "puzzle 08-21", "puzzle 08-22"]);
  });

  it("keeps its hour across summer time, and leaves the database alone in between", async () => {
    const table = await start("2030-10-26T12:00Z", { zone: "Europe/Berlin", ...ONLY_PUZZLE });
    expect((await stored(table)).dueAt).toBe(Date.parse("2030-10-27T08:00Z"));
    await until("2030-10-27T07:00Z");
    bot.time += HOUR - SECOND;
    expect(bot.bot.scheduler.isResting()).toBe(true);
    bot.time += SECOND;
    expect(bot.bot.scheduler.isResting()).toBe(false);
  });

  it("serves twenty servers a second", async () => {
    const { id, channelId, ...like } = await stored(await start("2030-11-01T12:00Z", ONLY_PUZZLE));
    const channels = Array.from({ length: 30 }, () => bot.server().channel);
    await bot.db.delete(programmes);
    await bot.db
      .insert(programmes)
      .values(channels.map((to) => ({ ...like, id: to.guildId, channelId: to.id })));
    await bot.pass(DAY);
    expect(channels.flatMap(news)).toHaveLength(20);
    await bot.pass(SECOND);
    expect(channels.flatMap(news)).toHaveLength(10);
  });
});

describe("a programme in trouble", () => {
  const warnings = async (manager) => (await manager.type("/kalah settings")).content.match(/^⚠️.*/gm) ?? [];

  it("goes on after a closed day, and gives up after three", async () => {
    const table = await start("2030-12-01T12:00Z", ONLY_PUZZLE);
    const { channel, manager } = table;
    channel.denied = ["SendMessages"];
    await until("2030-12-02T12:00Z");
    expect(await warnings(manager)).toEqual([
      expect.stringMatching(/could not post the puzzle.*Send Messages/),
    ]);
    channel.denied = [];
    await until("2030-12-03T12:00Z");
    expect([news(channel), await warnings(manager)]).toEqual([["puzzle 12-01", "puzzle 12-03"], []]);

    channel.denied = ["SendMessages"];
    bot.requests.length = 0;
    await until("2030-12-12T12:00Z", DAY);
    expect(bot.requests.filter(({ refused }) => refused)).toHaveLength(4);
    expect(await stored(table)).toMatchObject({ running: false, dueAt: null });
    channel.denied = [];
    expect(await warnings(manager)).toEqual([expect.stringContaining("**Run Kalah here**")]);
    await manager.click(await open(manager), "Start");
    await bot.settle();
    expect([news(channel), await warnings(manager)]).toEqual([["puzzle 12-12"], []]);
  });

  it("drops a post that Discord has not taken by the night", async () => {
    const { channel } = await start("2030-12-20T12:00Z", ONLY_PUZZLE);
    const refuse = new ApiError(429, 0, "You are being rate limited.", 60);
    bot.standIn.injectFault = ({ path }) => (path.includes(channel.id) ? { refuse } : undefined);
    await until("2030-12-21T23:30Z");
    bot.standIn.injectFault = () => undefined;
    await until("2030-12-22T12:00Z");
    expect(news(channel)).toEqual(["puzzle 12-20", "puzzle 12-22"]);
  });

  it("stops if its channel is deleted", async () => {
    const table = await start("2031-01-01T12:00Z");
    const other = bot.world.addChannel("other", table.guildId);
    bot.standIn.gateway.deleteChannel(table.channel.id);
    await heard();
    expect(await stored(table)).toMatchObject({ running: false, dueAt: null });
    expect(await warnings(table.manager.in(other))).toEqual([expect.stringContaining("has been deleted")]);
  });

  it("waits while the bot is away, follows the locale, and is forgotten with its server", async () => {
    const table = await start("2031-02-01T12:00Z", ONLY_PUZZLE);
    const { channel, guildId: serverId } = table;
    const announce = (event) => heard(bot.standIn.gateway[event](serverId));
    await announce("removeBot");
    await publish(bot.club, bot.db, tookPart, { serverId });
    expect([(await stored(table)).dueAt, parts.stopVotes.mock.calls.length]).toEqual([null, 1]);
    await bot.pass(20 * DAY);
    await announce("addBot");
    expect(news(channel)).toEqual(["puzzle 02-01", "puzzle 02-21"]);

    await publish(bot.club, bot.db, serversDescribed, [{ id: serverId, locale: "fr" }]);
    expect(await stored(table)).toMatchObject({ locale: "fr" });
    await announce("removeBot");
    await bot.pass(30 * DAY);
    expect(await stored(table)).toBeUndefined();
  });
});
