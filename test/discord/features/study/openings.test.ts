import { eq } from "drizzle-orm";
import { expect, it } from "vitest";
import { MINUTE } from "../../../../src/club/club.js";
import { games } from "../../../../src/db/schema.js";
import { gameIdOf } from "../../../support/harness.js";
import { useStudyBot } from "./support.js";

const bot = useStudyBot();

async function finish(table, moves, loser, options = "") {
  const board = await bot.game(table, `rated:false ${options}`);
  const id = gameIdOf(board);
  await bot.resign(loser, await bot.play(table, board, moves));
  return id;
}

it("counts this server's finished games between people with the same set-up, for whoever chose the move", async () => {
  const table = bot.server();
  const { one, two, three } = table;
  await finish(table, "CFb", two);
  await finish(table, "CFa", one);
  await finish(table, "Aa", two);
  await finish(table, "Da", two, "capture:empty");
  await finish(table, "Da", two, "headstart:2");
  await bot.db
    .update(games)
    .set({ stakes: "voided" })
    .where(eq(games.id, await finish(table, "Ba", two)));
  await bot.play(table, await bot.game(table), "Ea");
  const practice = await one.click(await one.type("/kalah play first:me level:1"), "F");
  await bot.pass(MINUTE);
  await bot.resign(one, practice);
  const elsewhere = bot.server();
  await finish(elsewhere, "Aa", elsewhere.one);

  const listed = ({ content }) => /this server\*\*\n((?:- .*\n?)*)/.exec(content)?.[1].trim().split("\n");
  expect(listed(await three.type("/kalah analyse"))).toEqual([
    "- C: 2 games (won 1, drawn 0, lost 1)",
    "- A: 1 game (won 1, drawn 0, lost 0)",
  ]);
  expect(listed(await three.type("/kalah analyse moves:CF"))).toEqual([
    "- a: 1 game (won 1, drawn 0, lost 0)",
    "- b: 1 game (won 0, drawn 0, lost 1)",
  ]);
  expect(listed(await three.type("/kalah analyse moves:CE"))).toBeUndefined();
});

it("follows the person through a swap", async () => {
  const table = bot.server();
  const board = await bot.play(table, await bot.game(table, "preset:fair"), "A");
  await table.two.click(board, "Swap");
  await table.one.click(board, "b");
  await bot.resign(table.one, board);
  const study = await table.three.type("/kalah analyse preset:fair moves:A");
  expect(study.content).toContain("- Swap: 1 game (won 1,");
  expect((await table.three.click(study, "Swap")).content).toContain("- b: 1 game (won 0,");
});
