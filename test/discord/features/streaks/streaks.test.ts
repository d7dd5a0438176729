import { describe, expect, it } from "vitest";
import { DAY, HOUR, inTransaction, MINUTE, SECOND, shardKeyOf } from "../../../../src/club/club.js";
import { serversAreDown } from "../../../../src/club/games/outages.js";
import { creditsOf } from "../../../../src/club/players/credits.js";
import { upsertPlayer } from "../../../../src/club/players/players.js";
import { setPreferences } from "../../../../src/club/players/preferences.js";
import { extendStreak, longestStreaks, streakOf, zoneOf } from "../../../../src/club/streaks/streaks.js";
import { dayIn, timeOn } from "../../../../src/club/times/calendar.js";
import { memberships, programmes } from "../../../../src/db/schema.js";
import { streakLine } from "../../../../src/discord/features/streaks/parts.js";
import { TRANSLATORS } from "../../../../src/i18n/translate.js";
import { useBot } from "../../../support/harness.js";
import { control, labels } from "../../../support/player.js";
import { exportOf, leave } from "../privacy/support.js";

const bot = useBot();
const ZONE = "America/Chicago";

/** How long it is until this hour, so many days from today. */
const until = (days, hour, zone = ZONE) => timeOn(zone, dayIn(zone, bot.time) + days, hour) - bot.time;
const passTo = (days, hour, zone = ZONE) => bot.pass(until(days, hour, zone));
const daysOf = async (player) => (await streakOf(bot.club, player.id)).days;
const dmsOf = (player) => bot.posted(bot.world.directChannel(player.id));
const remindersOf = (player) => dmsOf(player).filter(({ content }) => content.includes("Keep your"));
const screenOf = async (player) => player.click(await player.type("/kalah profile"), "My streak");
const lineOf = (streak) => streakLine({ t: TRANSLATORS.en }, streak);

function solve(player) {
  const place = { ...player.place, shardKey: shardKeyOf(player.place.serverId) };
  return inTransaction(bot.club, async (club, tx) => {
    await upsertPlayer(tx, player.person, place.serverId);
    return extendStreak(club, player.id, place);
  });
}

/** It is noon, and `one` has just begun a streak. */
async function begun({ reminded = false } = {}) {
  await passTo(1, 12);
  const table = bot.server();
  await setPreferences(bot.club, table.one.person, { timeZone: ZONE });
  await solve(table.one);
  if (reminded) await table.one.click(await screenOf(table.one), "Remind me");
  await bot.settle();
  return table;
}

describe("a streak", () => {
  it("counts a day once, ends at the person's midnight, and leaves its best", async () => {
    const { one, two } = await begun();
    await passTo(1, 23);
    expect((await screenOf(one)).content).toMatch(/1-day streak\nSolve the daily puzzle by <t:/);
    expect((await Promise.all([solve(one), solve(one)])).map(lineOf)).toEqual(
      Array(2).fill("🔥 2-day streak"),
    );
    expect((await screenOf(one)).content).toContain(
      `Today is done! Solve the next puzzle by <t:${(bot.time + 25 * HOUR) / 1000}:`,
    );
    await solve(two);
    const longest = (limit) => longestStreaks(bot.club, [two.id, one.id], limit);
    expect(await longest(1)).toEqual([{ playerId: one.id, days: 2 }]);
    await passTo(2, 0);
    expect(await longest(1)).toEqual([{ playerId: two.id, days: 1 }]);
    const screen = await screenOf(one);
    expect(screen.content).toContain("No streak right now\nYour best: 2 days");
    expect(control(screen, "Daily puzzle").custom_id).toBe("puzzle-daily");
    expect(await solve(one)).toMatchObject({ days: 1, best: 2 });
  });

  it("follows the person's zone, else the programme's, which holds in direct messages too", async () => {
    const { one, guildId, channel } = bot.server();
    expect(await zoneOf(bot.club, one.id, guildId)).toBe("UTC");
    await bot.db.insert(programmes).values({
      ...{ id: guildId, shardKey: 0, channelId: channel.id, locale: "en-US", timeZone: "Asia/Tokyo" },
      ...{ puzzle: true, votes: false, recap: false, arena: false },
    });
    await solve(one);
    expect(await zoneOf(bot.club, one.id, null)).toBe("Asia/Tokyo");
    await one.click(await one.click(await screenOf(one), "Time zone"), "Pick a city with your time", [ZONE]);
    expect(await zoneOf(bot.club, one.id, guildId)).toBe(ZONE);
  });

  it("is a milestone on its first thirtieth day only", async () => {
    const { one, two } = bot.server();
    const lines = [];
    for (let day = 0; day < 62; day++) {
      await bot.pass(DAY);
      if (day !== 31) lines.push(lineOf(await solve(one)));
    }
    expect(lines.filter((line) => line.includes("30-day"))).toEqual([
      "🏅 Milestone: 30-day streak!",
      "🔥 30-day streak",
    ]);
    const profile = await two.type(`/kalah profile user:${one.id}`);
    expect(profile.content).toMatch(/Daily streak: \*\*30\*\* \(best 31\)\n🏅 30-.day.streak/);
  });

  it("is exported, and deleted with its reminder", async () => {
    const { one } = await begun({ reminded: true });
    expect((await exportOf(one)).streaks).toMatchObject([{ days: 1, timeZone: ZONE, reminder: "on" }]);
    await leave(one);
    await passTo(1, 19);
    expect([await streakOf(bot.club, one.id), remindersOf(one)]).toMatchObject([{ best: 0 }, []]);
  });
});

describe("an outage", () => {
  it("of days is excused before the first click is answered, and adds no day", async () => {
    const { one } = await begun();
    await bot.restart(until(4, 1));
    expect((await one.type("/kalah profile")).content).toContain("Daily streak: **1**");
    expect((await solve(one)).days).toBe(2);
  });

  it("of seconds excuses nothing", async () => {
    const { one } = await begun();
    await passTo(1, 12);
    await bot.restart(20 * SECOND);
    await passTo(1, 0);
    expect(await daysOf(one)).toBe(0);
  });

  it.each([
    ["", async () => {}],
    [", even if a restart follows", () => bot.restart(10 * SECOND)],
  ])("is not what a resting bot's silence is%s", async (_name, next) => {
    const { one } = await begun();
    await passTo(1, 19);
    for (let step = 0; step < 2 * 5 * 60; step++) {
      bot.time += 30 * SECOND;
      bot.bot.heartbeat.noteRest();
    }
    await next();
    await bot.settle();
    expect(await daysOf(one)).toBe(0);
  });

  it("is found after the host of a resting bot was suspended", async () => {
    const { one } = await begun();
    bot.time += 2 * DAY;
    bot.bot.heartbeat.noteRest();
    await bot.settle();
    expect(await daysOf(one)).toBe(1);
  });

  it("of their server is excused if they solve elsewhere meanwhile, and excuses nobody else", async () => {
    const { one, guildId } = await begun();
    const other = bot.server();
    await solve(other.one);
    await bot.db
      .insert(memberships)
      .values({ id: guildId, shardKey: shardKeyOf(guildId), botId: "1" })
      .onConflictDoNothing();
    await serversAreDown(bot.club, [guildId], bot.time);
    await passTo(3, 12);
    expect([(await solve(one.in(other.channel))).days, (await solve(other.one)).days]).toEqual([2, 1]);
  });
});

describe("the reminder", () => {
  it("comes once by DM, on the evening of a day without a solve", async () => {
    const { one, channel } = await begun({ reminded: true });
    expect(dmsOf(one)).toMatchObject([{ content: expect.stringContaining("Reminders work!") }]);
    await passTo(1, 18);
    await solve(one);
    await passTo(0, 19);
    await passTo(1, 18);
    expect(remindersOf(one)).toEqual([]);
    await passTo(0, 19);
    await bot.restart(MINUTE);
    for (const label of ["Stop reminders", "Remind me"]) await one.click(await screenOf(one), label);
    await bot.pass(HOUR);
    await passTo(1, 19);
    expect(remindersOf(one)).toMatchObject([{ content: expect.stringContaining("2-day streak") }]);
    expect(labels(remindersOf(one)[0])).toEqual(["Daily puzzle", "Stop reminders"]);
    expect(bot.posted(channel)).toEqual([]);
  });

  it("goes to nobody who has not asked, or has stopped it from the DM", async () => {
    const { one, two } = await begun({ reminded: true });
    await solve(two);
    const screen = await one.in(bot.world.directChannel(one.id)).click(dmsOf(one)[0], "Stop reminders");
    expect(labels(screen)).toContain("Remind me");
    await passTo(1, 19, "UTC");
    await passTo(0, 19);
    expect([remindersOf(one), dmsOf(two)]).toEqual([[], []]);
  });

  it("is not sent at night after an outage, but on the next evening if the day was excused", async () => {
    const { one } = await begun({ reminded: true });
    await passTo(1, 18);
    await bot.restart(until(0, 23));
    await passTo(1, 18);
    expect(remindersOf(one)).toEqual([]);
    await passTo(0, 19);
    expect(remindersOf(one)).toHaveLength(1);
  });

  it.each(["Europe/Berlin", "Pacific/Honolulu"])("moves with the person to %s", async (zone) => {
    const { one } = await begun({ reminded: true });
    await one.click(await one.click(await screenOf(one), "Time zone"), "Pick a city with your time", [zone]);
    await passTo(1, 18, zone);
    expect(remindersOf(one)).toEqual([]);
    await bot.pass(HOUR);
    expect(remindersOf(one)).toHaveLength(1);
  });

  it("is switched off after one refused DM, and the screens say so", async () => {
    const { one, channel } = await begun();
    one.user.dmsClosed = true;
    expect((await one.click(await screenOf(one), "Remind me")).content).toContain("A test DM is on its way");
    await passTo(1, 19);
    expect(bot.requests.filter(({ refused }) => refused?.code === 50007)).toHaveLength(1);
    expect(lineOf(await solve(one))).toContain("I can't DM you");
    const screen = await screenOf(one);
    expect([screen.content, bot.posted(channel)]).toEqual([expect.stringContaining("couldn't DM you"), []]);
    one.user.dmsClosed = false;
    await one.click(screen, "Remind me");
    await passTo(1, 19);
    expect(remindersOf(one)).toHaveLength(1);
  });

  it("respects No alerts, and says so", async () => {
    const { one } = await begun();
    await one.click(await one.type("/kalah preferences"), "Alerts", ["none"]);
    const screen = await one.click(await screenOf(one), "Remind me");
    expect([screen.content, labels(screen)]).toEqual([
      expect.stringContaining("Your alerts are off"),
      expect.arrayContaining(["Preferences"]),
    ]);
    await passTo(1, 19);
    expect(dmsOf(one)).toEqual([]);
  });
});

it("lets anybody stay unnamed, from the streak or from the preferences", async () => {
  const { one, two, three, guildId } = await begun();
  const named = async () => (await creditsOf(bot.db, guildId, [one.id, two.id])).map(({ id }) => id);
  const panel = await two.click(await two.type("/kalah preferences"), "Stay unnamed");
  expect([panel.content, await named()]).toEqual([expect.stringContaining("**hidden**"), [one.id]]);
  await one.click(await screenOf(one), "Stay unnamed");
  await two.click(panel, "Show my name");
  expect(await named()).toEqual([two.id]);
  expect((await three.type(`/kalah profile user:${one.id}`)).content).not.toContain("streak");
});
