import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../../src/club/club.js";
import { setPreferences } from "../../../../src/club/players/preferences.js";
import { useBot } from "../../../support/harness.js";
import { organise, passTo } from "./support.js";

const bot = useBot();
const FRIDAY = Date.parse("2032-03-12T18:00Z");
const timeZone = "Europe/Berlin";

async function onFriday({ weekly } = { weekly: false }) {
  if (bot.time < FRIDAY - 3 * DAY - 6 * HOUR) await passTo(bot, FRIDAY - 3 * DAY - 6 * HOUR);
  const event = await organise(bot, "start:friday 19:00 Berlin clock:5+3");
  if (weekly) await event.organiser.click(await event.manage(), "Repeat weekly");
  return event;
}

describe("a new start", () => {
  it("that is only an hour is asked about, unless it next comes on the tournament's day", async () => {
    const { edit, load } = await onFriday();
    for (const start of ["20:00", "8pm CET", "at 8 in the evening"])
      expect((await edit({ start })).content).toMatch(
        /more than one day.*2032-03-12 20:00 Europe\/Berlin.*2032-03-09 20:00 Europe\/Berlin/s,
      );
    expect((await load()).startsAt).toBe(FRIDAY);
    await edit({ start: "today 20:00" });
    await edit({ start: "21:00" });
    expect((await load()).startsAt).toBe(FRIDAY - 3 * DAY + 2 * HOUR);
  });

  it("is in the tournament's zone, and is asked about if the editor has another", async () => {
    const { manager, edit, load } = await onFriday();
    await edit({ start: "2032-03-12 20:00" });
    expect(await load()).toMatchObject({ startsAt: FRIDAY + HOUR, timeZone });
    expect((await edit({ start: "2032-03-12 21:00" }, manager)).content).toContain("What is your time zone?");
    await setPreferences(bot.club, manager.person, { timeZone: "Asia/Tokyo" });
    expect((await edit({ start: "2032-03-12 21:00" }, manager)).content).toMatch(
      /more than one time zone.*21:00 Europe\/Berlin.*21:00 Asia\/Tokyo/s,
    );
    await edit({ start: "in 2 hours" }, manager);
    expect(await load()).toMatchObject({ startsAt: bot.time + 2 * HOUR, timeZone });
    await edit({ start: "2032-03-12 18:00 UTC" }, manager);
    expect(await load()).toMatchObject({ startsAt: FRIDAY, timeZone: "UTC" });
  });

  it("says that it moves the series, also beside a refused field", async () => {
    const { edit, load } = await onFriday({ weekly: true });
    expect((await edit({ start: "sunday 19:00" })).content).toMatch(
      /Weekly: Sunday, 19:00.*Later weeks move too/s,
    );
    expect((await edit({ start: "saturday 19:00", clock: "?" })).content).toContain("Later weeks move too");
    expect((await load()).weeklyFrom).toBe(FRIDAY + DAY);
  });

  it("makes the tournament weekly if it says so, and a later one keeps it weekly", async () => {
    const { edit, load } = await onFriday();
    expect((await edit({ start: "every friday 19:00" })).content).toContain("Weekly: Friday, 19:00");
    expect(await load()).toMatchObject({ startsAt: FRIDAY, weekly: true, weeklyFrom: FRIDAY });
    await edit({ start: "saturday 19:00" });
    expect(await load()).toMatchObject({ weekly: true, weeklyFrom: FRIDAY + DAY });
  });

  it("moves only the one that was held, also when it is corrected", async () => {
    const { organiser, manage, edit, load, all } = await onFriday({ weekly: true });
    await bot.restart(FRIDAY + HOUR - bot.time);
    await bot.settle();
    expect((await load()).holdReason).toBe("outage");
    for (const start of ["in 10m", "19:20 UTC"])
      expect((await edit({ start })).content).toMatch(/Weekly: Friday, 19:00.*Later weeks keep their time/s);
    expect((await load()).startsAt).toBe(FRIDAY + 80 * MINUTE);
    await organiser.click(await organiser.click(await manage(), "Call off"), "Only this one");
    expect((await all())[1]).toMatchObject({ startsAt: FRIDAY + 7 * DAY, timeZone });
  });
});
