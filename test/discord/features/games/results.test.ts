import { expect, it } from "vitest";
import { resultText } from "../../../../src/discord/features/games/result.js";
import { describeEnding } from "../../../../src/discord/ui/ending.js";
import { TRANSLATORS } from "../../../../src/i18n/translate.js";
import { gameOf } from "../../../support/games.js";
import { gameIdOf, useBot } from "../../../support/harness.js";

const bot = useBot();
const render = { t: TRANSLATORS.en };
const textOf = async (board) => resultText(render, await bot.record(board));

it("says that a rating is settling until it has a rank, however late the result is drawn", async () => {
  const table = bot.server();
  const boards = [];
  for (let game = 0; game < 5; game++) boards.push(await bot.playOut(table, await bot.game(table)));
  const texts = await Promise.all(boards.map(textOf));
  expect(texts.map((text) => [text.includes("until they settle"), /\(−\d+\)/.test(text)])).toEqual([
    ...Array(4).fill([true, false]),
    [false, true],
  ]);
  expect(texts[0]).toMatch(/📉 \*\*\w+\*\* 1500\u00a0→\u00a01\d{3}\n/);
  expect(texts.join()).not.toMatch(/South|North|Blue|Red/);
});

it.each([
  ["rated:true", "**One** cancelled the game.\n-# No rating changes."],
  ["rated:false", "**One** cancelled the game."],
])("speaks of ratings only in a rated game (%s)", async (options, text) => {
  const table = bot.server();
  const board = await bot.game(table, options);
  await table.one.send(board, `resign-sure:${gameIdOf(board)}`);
  expect(await textOf(board)).toBe(text);
});

it.each([
  [{}, "0,0,0,0,0,1/20/0,0,0,2,2,3/20 S", "F", "Blue's row is empty. Red gets the last 7 seeds."],
  [{}, "0,0,0,0,0,1/23/0,0,0,0,0,1/23 S", "F", "Blue's row is empty. Red gets the last seed."],
  [{}, "0,0,0,0,1,1/24/0,0,0,0,1,1/20 S", "F", "Blue has over half the seeds."],
  [{}, "0,0,0,0,1,1/20/0,0,0,0,1,1/24 N", "f", "Red has over half the seeds."],
])("names seats by colour, or as it is told to (%o %s)", (rules, position, move, text) => {
  const game = gameOf(rules, position, move);
  expect(describeEnding(render, game)).toBe(text);
  expect(describeEnding(render, game, (seat) => (seat === "south" ? "Ann" : "Bob"))).toBe(
    text.replace("Blue", "Ann").replace("Red", "Bob"),
  );
});
