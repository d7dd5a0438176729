import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../../src/club/club.js";
import { deletePerson } from "../../../../src/club/privacy/deletion.js";
import { changeSettings } from "../../../../src/club/servers/servers.js";
import { loadTournament } from "../../../../src/club/tournaments/record.js";
import { tournaments } from "../../../../src/db/schema.js";
import { useBot } from "../../../support/harness.js";
import { organise, passInSteps, passTo, pinged, stamp } from "./support.js";

const bot = useBot();
const WEEK = 7 * DAY;

async function series(options, size) {
  const event = await organise(bot, options, size);
  await event.organiser.click(await event.manage(), "Repeat weekly");
  return { ...event, first: (await event.load()).startsAt };
}

describe("a weekly tournament", () => {
  it("needs a start time, and keeps it", async () => {
    const { organiser, manage, edit, load } = await organise(bot, "");
    expect((await organiser.click(await manage(), "Repeat weekly")).content).toContain("needs a start time");
    await edit({ start: "in 2 hours" });
    await organiser.click(await manage(), "Repeat weekly");
    expect((await edit({ start: "" })).content).toContain("needs a start time");
    expect(await load()).toMatchObject({ weekly: true, startsAt: bot.time + 2 * HOUR });
  });

  it("is followed by one with the settings as asked, though started early and made weekly while running", async () => {
    const event = await organise(bot, "name:Cup start:2d rounds:9 clock:5+3 rated:false seeds:3");
    const { organiser, message, channel } = event;
    const startsAt = bot.time + 2 * DAY + WEEK;
    await organiser.click(await organiser.click(message, "Start"), "Start now");
    await organiser.click(await event.manage(), "Repeat weekly");
    await passInSteps(bot, 15 * MINUTE, MINUTE);
    await bot.db.update(tournaments).set({ dueAt: bot.time }).where(eq(tournaments.id, event.id));
    await bot.settle();
    const all = await event.all();
    expect(all).toMatchObject([
      { state: "finished", rounds: 1 },
      { state: "open", name: "Cup", rounds: 9, rated: false, rules: { seeds: 3 }, startsAt, weekly: true },
    ]);
    expect((await loadTournament(bot.db, all[1].id)).entrants).toEqual([]);
    expect(bot.posted(channel).find(({ id }) => id === all[1].messageId).content).toContain(
      `<t:${startsAt / 1000}:`,
    );
  });

  it("goes on after too few came, and says both", async () => {
    const { first, notices } = await series("start:1m", 1);
    await passTo(bot, first);
    const [{ content }] = await notices();
    expect(content).toMatch(/fewer than two players.*\nThe next one starts/);
    expect(content).toContain(stamp(first + WEEK));
  });

  it("is called off alone, or with its series", async () => {
    const { organiser, message, first, manage, all } = await series("start:1d", 2);
    const question = await organiser.click(await manage(), "Call off");
    expect(question.content).toContain(stamp(first + WEEK));
    expect((await organiser.click(question, "Only this one")).content).toContain(stamp(first + WEEK));
    const second = await organiser.send(message, `call-off:${(await all())[1].id}`);
    expect((await organiser.click(second, "The whole series")).content).toContain("no more repeats");
    await bot.pass(3 * WEEK);
    expect((await all()).map(({ state }) => state)).toEqual(["cancelled", "cancelled"]);
  });

  it("stops when nobody has joined three in a row, and says so", async () => {
    const { organiser, first, all, notices } = await series("start:1h", 0);
    for (let week = 0; week < 4; week++) await passTo(bot, first + week * WEEK);
    expect((await all()).map(({ seriesEnd }) => seriesEnd)).toEqual([null, null, "idle"]);
    const told = (await notices()).filter(({ content }) => content.includes("No more weekly repeats"));
    expect([told[0].content, pinged(told)]).toEqual([
      expect.stringContaining("nobody joined 3"),
      [organiser.id],
    ]);
  });

  it("stops where games are no longer allowed", async () => {
    const { manager, guildId, first, all } = await series("start:1h", 2);
    const channelIds = [bot.world.addChannel("other", guildId).id];
    await changeSettings(bot.club, manager.place, () => ({ channelIds }));
    await passTo(bot, first);
    expect(await all()).toMatchObject([{ cancelReason: "channel", seriesEnd: "channel", weekly: false }]);
  });

  it("has one successor after weeks of outage", async () => {
    const { first, all } = await series("start:1h clock:5+3", 2);
    await bot.restart(3 * WEEK + DAY);
    await bot.pass(DAY);
    expect(await all()).toMatchObject([{ cancelReason: "never-started" }, { startsAt: first + 4 * WEEK }]);
  });

  it("holds one of its organiser's three places, and no more", async () => {
    const { organiser, first, all } = await series("start:1h", 0);
    for (let made = 0; made < 2; made++) await organiser.type("/kalah tournament");
    await passTo(bot, first);
    expect((await all()).filter(({ state }) => state === "open")).toHaveLength(3);
    expect((await organiser.type("/kalah tournament")).content).toContain("You already host 3");
  });

  it("starts, repeats and can be managed after its organiser's data is deleted", async () => {
    const { organiser, manager, first, manage, load, all } = await series("start:1h", 2);
    await deletePerson(bot.club, organiser.id);
    await passTo(bot, first);
    expect((await load()).state).toBe("running");
    await manager.click(await manager.click(await manage(manager), "Call off"), "Only this one");
    expect((await all())[1]).toMatchObject({
      state: "open",
      organiserId: expect.stringMatching(/^deleted-/),
    });
  });

  it("keeps its local hour when summer time skips that hour once", async () => {
    await passTo(bot, Date.parse("2031-03-20T12:00Z"));
    const { all } = await series("start:2031-03-23 02:30 Europe/Berlin", 0);
    for (const week of [0, 1]) await passTo(bot, (await all())[week].startsAt);
    expect((await all()).map(({ startsAt }) => new Date(startsAt).toISOString().slice(5, 16))).toEqual([
      "03-23T01:30",
      "03-30T01:30",
      "04-06T00:30",
    ]);
  });
});
