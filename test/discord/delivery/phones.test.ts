import { afterEach, describe, expect, it } from "vitest";
import { DAY, MINUTE, SECOND } from "../../../src/club/club.js";
import { useBot } from "../../support/harness.js";
import { houses } from "../../support/player.js";
import { started } from "../features/tournaments/started.js";

const bot = useBot();

it("a tournament's game pings both players in plain text, under its board", async () => {
  const { players, boards } = await started(bot, "AB", "clock:3+0");
  const [{ board }] = await boards();
  for (const player of Object.values(players))
    expect(player.phone.pushes.at(-1)).toMatch(
      new RegExp(`game has begun. First move within 3 minutes.*/${board.id}$`),
    );
  expect(board.notified).toEqual([]);
});

describe("the time of the player on turn", () => {
  it("is in one place, is true whenever a phone shows it, and costs an edit a minute", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table, "clock:5+3"), "Aa");
    const boards = [board, await table.one.more(board, "My board")];
    const shown = new Set();
    for (let left = 300; left > 0; left -= 10) {
      for (const each of boards) {
        const text = table.one.phone.read(each).replaceAll("**", "");
        const [[line, count, unit], ...more] = text.matchAll(/🔵 (?:⏰ )?under (\d+) (second|minute)s?/g);
        const limit = count * (unit === "minute" ? 60 : 1);
        expect([more, limit >= left, limit - left < 60]).toEqual([[], true, true]);
        expect(text).not.toMatch(/🔵\s\d|Time's up/);
        expect(text).toContain("🔴\u00a05:00");
        shown.add(line);
      }
      await bot.pass(10 * SECOND);
    }
    expect([...shown].map((line) => line.split("under ")[1])).toEqual([
      ...["5 minutes", "4 minutes", "3 minutes", "2 minutes", "1 minute", "30 seconds", "10 seconds"],
    ]);
  });

  it("is a countdown in a slow game, until five minutes are left", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table, "clock:1d"), "Aa");
    await bot.pass(DAY - 6 * MINUTE);
    expect(board.content).toMatch(/Time's up <t:\d+:R>/);
    await bot.pass(MINUTE);
    expect(board.content).toContain("🔵 under 5 minutes");
  });
});

describe.each(["always", "in-edits"])("if Discord refuses pictures %s", (when) => {
  afterEach(() => {
    bot.world.refusesPictures = "never";
  });

  it.each(["private:true", "private:false"])("a game with %s goes on in the grid", async (option) => {
    const { one } = bot.server();
    await one.send(await one.type("/kalah preferences"), "pref-style:picture");
    bot.world.refusesPictures = when;
    const board = await one.type(`/kalah play level:1 first:me ${option}`);
    await one.click(board, "A");
    for (let step = 0; step < 6; step++) await bot.pass(SECOND);
    expect(board.content).not.toContain("thinking");
    expect(board.files).toEqual([]);
    expect(houses(board)).not.toEqual([]);
  });

  it("an animation says so", async () => {
    const table = bot.server();
    const board = await bot.win(table);
    bot.world.refusesPictures = when;
    expect((await table.one.more(board, "Animation")).content).toContain("would not take the animation");
  });
});
