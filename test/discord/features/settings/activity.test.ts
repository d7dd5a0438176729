import { expect, it } from "vitest";
import { DAY } from "../../../../src/club/club.js";
import { voidGames } from "../../../../src/club/moderation/voiding.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";

const bot = useBot();
const activity = async ({ manager }) => manager.click(await manager.type("/kalah settings"), "Activity");
const figures = ({ content }) => content.split("\n").filter((line) => line.startsWith("**"));

it("counts a server's results and players in weeks that begin on Monday in UTC", async () => {
  const table = bot.server();
  const { one, three, manager } = table;
  const empty = await activity(table);
  expect([empty.content, empty.files]).toEqual([expect.stringContaining("last 12 weeks"), []]);

  await bot.pass(Date.parse("2030-05-05T23:59:59Z") - bot.time);
  await bot.win(table);
  await bot.win(table);
  await bot.win(bot.server());
  const overnight = await bot.play(table, await bot.game(table), "Aa");
  await bot.pass(1000);
  await bot.resign(one, overnight);
  const practice = await three.click(await three.type("/kalah play first:me"), "A");
  await bot.pass(60_000);
  await bot.resign(three, practice);
  const voided = gameIdOf(await bot.win({ one, two: manager }));
  await voidGames(bot.club, { person: manager.person, place: manager.place }, { gameId: voided });
  await one.click(await bot.game(table), "Quit game");
  await bot.pass(7 * DAY);

  const view = await activity(table);
  expect(figures(view)).toEqual([
    "**May 13, so far** · 0 games · 0 players",
    "**May 6** · 2 games (1 🤖) · 3 players",
    "**Apr 29** · 2 games · 2 players",
  ]);
  expect(view.files).toMatchObject([
    { name: "weeks.png", description: expect.stringContaining("bar chart") },
  ]);
  expect(await manager.click(view, "Back")).toMatchObject({
    ...privateTo(manager, /Server settings/),
    files: [],
  });
  expect(await one.send(await one.type("/kalah help"), "activity")).toMatchObject(
    privateTo(one, /Manage Server/),
  );

  await bot.pass(70 * DAY);
  await manager.send(await manager.type("/kalah preferences"), "pref-text:1");
  const inWords = await activity(table);
  expect([figures(inWords).length, figures(inWords).at(-1), inWords.files]).toEqual([
    12,
    "**May 6** · 2 games (1 🤖) · 3 players",
    [],
  ]);
});
