import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../../src/club/club.js";
import { changeSettings } from "../../../../src/club/servers/servers.js";
import { tournaments } from "../../../../src/db/schema.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { idsOf, organise, passTo, pinged } from "./support.js";

const bot = useBot();
const allowOnly = ({ manager }, { id }) =>
  changeSettings(bot.club, manager.place, () => ({ channelIds: [id] }));

describe("/kalah tournament", () => {
  it.each([
    ["format:arena", { clockMs: 3 * MINUTE, incrementMs: 2000, lengthMs: HOUR }],
    ["format:arena length:1h30 clock:1+0", { clockMs: MINUTE, lengthMs: 90 * MINUTE }],
    ["format:league twice:true", { clockMs: 2 * DAY, incrementMs: null, lengthMs: 30 * DAY }],
    ["rounds:7", { clockMs: DAY, lengthMs: null, askedRounds: 7 }],
    [`name:${"x".repeat(60)}`, { name: `${"x".repeat(49)}…` }],
  ])("takes %s", async (options, stored) => {
    expect(await (await organise(bot, options, 0)).load()).toMatchObject(stored);
  });

  it.each([
    ["format:arena rounds:3", /An arena has no `rounds`/],
    ["format:league rounds:3", /Everybody plays everybody/],
    ["format:arena twice:true", /leave out `twice`/],
    ["length:1h", /Only an arena or a league/],
    ["format:arena length:45", /“45” is not a length/],
    ["format:arena length:0m", /from `10m` to `6h`/],
    ["format:league length:200d", /from `7d` to `180d`/],
    ["format:arena clock:1d", /too slow for an arena/],
    ["format:league clock:12h", /at least a day a move/],
    ["format:league clock:3d length:8d", /at least `9d`/],
  ])("refuses %s", async (options, cause) => {
    const { one } = bot.server();
    expect(await one.type(`/kalah tournament ${options}`)).toMatchObject(privateTo(one, cause));
  });

  it.each([
    [{ clockMs: 5 * MINUTE, incrementMs: 0 }, 5 * MINUTE],
    [{ clockMs: 3 * DAY, incrementMs: null }, 3 * MINUTE],
  ])("gives an arena the server's clock %j only if that is fast", async (clock, clockMs) => {
    const table = bot.server();
    await changeSettings(bot.club, table.manager.place, () => ({ clock }));
    expect(await (await organise(bot, "format:arena", 0, table)).load()).toMatchObject({ clockMs });
  });

  it("shows how a length was read, and takes that label back", async () => {
    const { one } = bot.server();
    const suggested = await one.suggestions("/kalah tournament format:arena length:90");
    expect(suggested).toEqual(["1h 30m · 90 minutes"]);
    const { load } = await organise(bot, `format:arena length:${suggested[0]}`, 0);
    expect((await load()).lengthMs).toBe(90 * MINUTE);
  });
});

describe("a start", () => {
  it("asks first if it is early, and tells the entrants", async () => {
    const { organiser, message, players, load, notices } = await organise(bot, "start:3d");
    const question = await organiser.click(message, "Start");
    expect([question, (await load()).state]).toMatchObject([privateTo(organiser, /Start now\?/), "open"]);
    await organiser.click(question, "Start now");
    const told = await notices();
    expect([(await load()).state, told.length, pinged(told)]).toEqual(["running", 1, idsOf(players)]);
    expect(told[0].content).toContain("started early");
  });

  it("needs nobody in an arena", async () => {
    const { organiser, message, load } = await organise(bot, "format:arena", 0);
    await organiser.click(message, "Start");
    expect((await load()).state).toBe("running");
  });

  it("is refused by hand, and cancelled at its time, where games are no longer allowed", async () => {
    const event = await organise(bot, "start:5m");
    await allowOnly(event, bot.world.addChannel("other", event.guildId));
    expect((await event.organiser.click(event.message, "Start")).content).toContain("games are played in");
    await bot.pass(5 * MINUTE);
    expect(await event.load()).toMatchObject({ state: "cancelled", cancelReason: "channel", games: [] });
    expect((await event.notices())[0].content).toContain("its channel no longer allows games");
  });

  it.each([true, false])("counts a thread as its parent (which is stored: %s)", async (stored) => {
    const table = bot.server();
    const thread = bot.world.addChannel("thread", table.guildId, { parentId: table.channel.id });
    const event = await organise(bot, "start:5m", 2, { ...table, three: table.three.in(thread) });
    if (!stored) await bot.db.update(tournaments).set({ homeChannelId: null });
    await allowOnly(table, table.channel);
    await bot.pass(5 * MINUTE);
    expect((await event.load()).state).toBe("running");
  });

  it("is not judged before its time, when something else makes the tournament due", async () => {
    const event = await organise(bot, "start:1h");
    event.channel.denied = ["SendMessages"];
    await bot.db.update(tournaments).set({ dueAt: bot.time });
    await bot.pass(MINUTE);
    expect(await event.load()).toMatchObject({ state: "open", holdReason: null });
  });

  it("is held if the bot slept through it, and waits a week from then", async () => {
    const { organiser, players, load, notices } = await organise(bot, "start:30m clock:5+3");
    await bot.restart(3 * DAY);
    const expiresAt = bot.time + 7 * DAY;
    const told = await notices();
    expect(told.map(({ content }) => content)).toEqual([expect.stringContaining("I lost connection")]);
    expect(pinged(told)).toEqual(idsOf([organiser, ...players]));
    await bot.pass(6 * DAY);
    await bot.db.update(tournaments).set({ dueAt: bot.time });
    await bot.settle();
    expect(await load()).toMatchObject({ state: "open", holdReason: "outage", games: [], dueAt: expiresAt });
    await passTo(bot, expiresAt);
    expect((await load()).cancelReason).toBe("never-started");
    expect((await notices())[0].content).toContain("nobody pressed Start");
  });

  it("goes ahead if an outage has only just made it late, with no late reminder", async () => {
    const { load, notices } = await organise(bot, "start:30m clock:5+3");
    await bot.restart(31 * MINUTE);
    expect([await notices(), (await load()).state]).toEqual([[], "running"]);
  });

  it("gets a new time if an outage has made it some minutes late", async () => {
    const { load, notices, players } = await organise(bot, "start:30m clock:5+3");
    await bot.restart(35 * MINUTE);
    const startsAt = bot.time + 5 * MINUTE;
    const told = await notices();
    expect(told.map(({ content }) => content)).toEqual([
      expect.stringContaining(`now starts <t:${startsAt / 1000}`),
    ]);
    expect(pinged(told)).toEqual(idsOf(players));
    await passTo(bot, startsAt);
    expect(await load()).toMatchObject({ state: "running", startedAt: startsAt, outages: [] });
  });

  it("is not called off while an outage keeps everybody from pressing Start", async () => {
    const { load } = await organise(bot, "clock:5+3");
    await bot.restart(8 * DAY);
    await bot.settle();
    expect(await load()).toMatchObject({ state: "open", expiresAt: bot.time + 60 * MINUTE });
  });
});

describe("an arena that nobody joins", () => {
  it("ends by saying that no game was played", async () => {
    const { channel } = await organise(bot, "format:arena start:1m length:10m", 0);
    for (let minute = 0; minute < 13; minute++) await bot.pass(MINUTE);
    expect(bot.posted(channel).at(-1).content).toContain("no game was played");
  });
});
