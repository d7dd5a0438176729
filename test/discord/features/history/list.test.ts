import { describe, expect, it } from "vitest";
import { useBot } from "../../../support/harness.js";
import { labels } from "../../../support/player.js";

const bot = useBot();

describe("the list of finished games", () => {
  it("gives the computer's level, and whether help was used", async () => {
    const table = bot.server();
    const { one } = table;
    await bot.win(table);
    for (const [level, hints] of [
      [1, 0],
      [2, 2],
    ]) {
      await bot.pass(60_000);
      const board = await one.click(await one.type(`/kalah play level:${level} first:me`), "A");
      await bot.pass(20_000);
      // The first press only warns.
      for (let press = 0; press < hints; press++) await one.click(board, "Hint");
      await bot.resign(one, board);
    }
    const [, aided, unaided, human] = (await one.type("/kalah history")).content.split("\n");
    expect(aided).toMatch(/\*\*Sprout\*\*.* · with help · /);
    expect(unaided).toContain("**Seedling**");
    expect(unaided + human).not.toContain("help");
  });

  it("offers a game while it is empty", async () => {
    expect(labels(await bot.server().one.type("/kalah history"))).toEqual(["Find a game"]);
  });

  it.each([
    ["preset:shuffled", /Shuffled start/],
    ["preset:avalanche", /Avalanche.* · Uneven start/],
  ])("marks a game with %s", async (options, mark) => {
    const table = bot.server();
    await bot.playOut(table, await bot.game(table, options));
    expect((await table.one.type("/kalah history")).content).toMatch(mark);
  });
});
