import { describe, expect, it, vi } from "vitest";
import { HOUR, SECOND } from "../../../src/club/club.js";
import { reportAlive } from "../../../src/club/games/outages.js";
import { clockHelpers } from "../../support/clocks.js";
import { useBot } from "../../support/harness.js";
import { control, labels } from "../../support/player.js";

const bot = useBot();
const { secondsLeft, press, running, expectLossAfter } = clockHelpers(bot);

describe("when the system clock is wrong", () => {
  it.each(["the scheduler", "a click", "a restart"])(
    "nobody banks the hour, if %s comes first",
    async (first) => {
      const table = await running("5+0");
      await bot.pass(20 * SECOND);
      bot.time -= HOUR;
      if (first === "a restart") await bot.restart();
      if (first !== "a click") await bot.settle();
      await bot.play(table, table.board, "B");
      expect(await secondsLeft(table.board)).toBe(280);
      await bot.play(table, table.board, "C");
      expect(table.board.content).toContain("🔵\u00a04:40");
      await expectLossAfter(table.board, 300);
    },
  );

  it.each([HOUR, -HOUR])("a step of %i ms while an outage is being given back is noticed", async (step) => {
    const { board } = await running("5+0");
    await bot.pass(20 * SECOND);
    bot.time += 10 * SECOND;
    const now = vi.fn(() => bot.time);
    now.mockImplementationOnce(() => {
      bot.time += step;
      return bot.time - step;
    });
    await reportAlive({ ...bot.club, now }, { count: 1, id: 0 }, bot.time - 10 * SECOND);
    await bot.settle();
    // A step forward cannot be told from an outage, after which there is a recess.
    const recess = step > 0 ? 900 : 0;
    expect(((await bot.record(board)).deadline - bot.time) / SECOND).toBeCloseTo(280 + recess, -1);
  });

  it("the computer still moves", async () => {
    const board = await bot.server().one.type("/kalah play level:1 first:opponent");
    await bot.settle();
    bot.time -= HOUR;
    await bot.settle();
    await bot.pass(SECOND);
    expect((await bot.record(board)).moves).not.toBe("");
  });

  it.each([HOUR, -HOUR])("clicks are judged by Discord's clock, %i ms from the host's", async (skew) => {
    const table = await running("1d");
    const { board, one } = table;
    const discordTime = vi.spyOn(bot.world, "now").mockImplementation(() => bot.time + skew);
    await bot.restart();
    const fresh = bot.standIn.interactions.component(one.user, board, control(board, "B").custom_id);
    expect(await fresh.answered).toBe(7);

    discordTime.mockImplementation(() => bot.time + skew - 4 * SECOND);
    const late = press(one, board, "F");
    discordTime.mockImplementation(() => bot.time + skew);
    await late;
    discordTime.mockRestore();
    expect([(await bot.record(board)).moves, labels(board)]).toEqual([
      "AaB",
      expect.arrayContaining(["B · 0"]),
    ]);
    await bot.restart();
  });
});
