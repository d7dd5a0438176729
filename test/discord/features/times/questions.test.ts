import { eq } from "drizzle-orm";
import { DateTime } from "luxon";
import { describe, expect, it } from "vitest";
import { HOUR } from "../../../../src/club/club.js";
import { preferencesOf } from "../../../../src/club/players/preferences.js";
import { tournaments } from "../../../../src/db/schema.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { control, controls, labels } from "../../../support/player.js";
import { organise } from "../organising/support.js";

const bot = useBot();
const MENU = "Pick a city with your time";
const madeIn = (guildId) => bot.db.select().from(tournaments).where(eq(tournaments.serverId, guildId));
const wallClock = ({ startsAt, timeZone }) =>
  `${DateTime.fromMillis(startsAt, { zone: timeZone, locale: "en" }).toFormat("ccc HH:mm")} ${timeZone}`;

describe("a time of day from somebody with no zone", () => {
  it("asks for the zone once, and then posts the tournament as it was typed", async () => {
    const { one, two, guildId } = bot.server();
    const question = await one.type("/kalah tournament name:Cup start:every friday 8pm clock:5+3");
    expect(question).toMatchObject(privateTo(one, /What is your time zone/));
    expect(await madeIn(guildId)).toEqual([]);

    const card = await one.click(question, MENU, ["America/Chicago"]);
    expect(question.content).toMatch(/America\/Chicago.*is posted/s);
    expect(controls(question)).toEqual([]);
    const [made] = await madeIn(guildId);
    expect(wallClock(made)).toBe("Fri 20:00 America/Chicago");
    expect(made).toMatchObject({ name: "Cup", incrementMs: 3000, weekly: true, weeklyFrom: made.startsAt });

    await one.submit(await one.openForm(await one.click(card, "Manage"), "Edit"), { name: "Shield" });
    await bot.settle();
    expect(card.content).toContain("Shield");
    expect((await two.click(card, "Join")).content).toContain("Two");
    expect(labels(await one.type("/kalah tournament start:sat 8p"))).toContain("Join");
  });

  it("carries on through a place that is unknown, one that is unclear, and an unclear hour", async () => {
    const { one, guildId } = bot.server();
    const question = await one.type("/kalah tournament start:sunday at 8");
    await one.submit(await one.openForm(question, "Type a place"), { zone: "Texass" });
    const again = await one.openForm(question, "Type a place");
    expect(again.values).toEqual({ zone: "Texass" });
    await one.submit(again, { zone: "Texas" });
    await one.click(question, MENU, [control(question, MENU).options[1].value]);
    await one.click(question, "Pick the start", [control(question, "Pick the start").options[1].value]);
    expect((await madeIn(guildId)).map(wallClock)).toEqual(["Sun 20:00 America/Denver"]);
  });

  it("posts one tournament for two taps", async () => {
    const { one, channel, guildId } = bot.server();
    const question = await one.type("/kalah tournament start:8pm");
    await Promise.all([one.click(question, MENU, ["UTC"]), one.click(question, MENU, ["UTC"])]);
    await bot.settle();
    expect(await madeIn(guildId)).toHaveLength(1);
    expect(bot.posted(channel).filter((each) => labels(each).includes("Join"))).toHaveLength(1);
  });

  it("saves the whole edit form once the zone is known", async () => {
    const { organiser, edit, load } = await organise(bot, "start:1h", 0);
    const question = await edit({ name: "Cup", start: "sunday 1900", clock: "never" });
    expect((await load()).startsAt).toBe(bot.time + HOUR);
    await organiser.submit(await organiser.openForm(question, "Type a place"), { zone: "Paris, France" });
    expect(wallClock(await load())).toBe("Sun 19:00 Europe/Paris");
    expect((await organiser.openForm(question, "Edit")).values).toMatchObject({
      name: "Cup",
      start: expect.stringMatching(/^20.* 19:00 Europe\/Paris$/),
      clock: "never",
    });
    expect((await organiser.openForm(await organiser.click(question, "Back"), "Edit")).values.clock).not.toBe(
      "never",
    );
  });

  it.each([
    ["a restart", () => bot.restart()],
    [
      "the person's data is deleted",
      async (one) => {
        const asked = await one.click(await one.type("/kalah privacy"), "Delete my data");
        await one.click(asked, "Delete my data");
      },
    ],
  ])("saves the zone, and says that the rest is gone, after %s", async (_name, lose) => {
    const { one, guildId } = bot.server();
    const question = await one.type("/kalah tournament start:8pm");
    await lose(one);
    expect((await one.click(question, MENU, ["Asia/Tokyo"])).content).toMatch(/Asia\/Tokyo.*type it again/s);
    expect((await preferencesOf(bot.club, one.id)).timeZone).toBe("Asia/Tokyo");
    expect(await madeIn(guildId)).toEqual([]);
  });

  it("is not carried on by somebody else, or from a public message", async () => {
    const { one, two, guildId } = bot.server();
    const { custom_id: id } = control(await one.type("/kalah tournament start:8pm"), MENU);
    await two.send(await two.type("/kalah tournament start:9pm"), id, ["UTC"]);
    await one.send(await one.type("/kalah leaderboard"), id, ["UTC"]);
    expect(await madeIn(guildId)).toEqual([]);
  });
});
