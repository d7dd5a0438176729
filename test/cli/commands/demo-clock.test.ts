import { expect, it, vi } from "vitest";
import { DemoClock } from "../../../src/cli/commands/demo-clock.js";
import { addRivalry } from "../../../src/cli/commands/demo-games.js";
import { DAY, MINUTE } from "../../../src/club/club.js";
import { recapOf } from "../../../src/club/recap/recap.js";
import { dayIn, weekdayOf } from "../../../src/club/times/calendar.js";
import { useBot } from "../../support/harness.js";

const bot = useBot();

it("gives the demo's first recap a winner, a climb, an upset and a game, whichever week it is of", async () => {
  const { guildId, channel, one, two, three } = bot.server();
  await addRivalry(bot.club, channel, [one.person, two.person, three.person]);
  const today = dayIn("UTC", bot.time);
  for (const monday of [today - weekdayOf(today), today - weekdayOf(today) - 7]) {
    const { winners, climbers, upset, best } = await recapOf(
      bot.club,
      { id: guildId, timeZone: "UTC" },
      monday,
    );
    expect([winners, climbers, upset, best]).not.toContain(null);
  }
});

it("skips a day in which everything happens at its time, and no time is given back", async () => {
  const start = bot.time;
  const clock = new DemoClock(() => start);
  vi.spyOn(bot, "time", "get").mockImplementation(clock.now);
  const table = bot.server();
  const board = await bot.play(table, await bot.game(table, "clock:5+0"), "Aa");
  await bot.settle();
  const { deadline } = await bot.record(board);
  bot.bot.scheduler.start();
  await clock.skipDay(bot.bot);
  expect(clock.now()).toBe(start + DAY);
  const { endReason, endedAt } = await bot.record(board);
  expect(endReason).toBe("time");
  expect(endedAt - deadline).toBeLessThan(MINUTE);
  expect((await table.three.type("/kalah lobby")).content).toContain("lobby");
});
