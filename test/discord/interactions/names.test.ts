import { eq } from "drizzle-orm";
import { expect, it } from "vitest";
import { players } from "../../../src/db/schema.js";
import { useBot } from "../../support/harness.js";

const bot = useBot();

it("refreshes a changed name or nickname at any interaction", async () => {
  const table = bot.server();
  const { one, two } = table;
  await bot.win(table);
  const ladder = async () => (await two.type("/kalah leaderboard")).content;
  one.user.name = "Renamed";
  await one.type("/kalah help");
  expect(await ladder()).toContain("**Renamed**");
  one.user.nickname = "Nick";
  await one.type("/kalah rules");
  expect(await ladder()).toContain("**Nick**");

  const board = await bot.game(table);
  one.user.nickname = undefined;
  expect((await one.click(board, "A")).content).toContain("**Renamed**");
});

it("makes no record of somebody who only looks", async () => {
  const { one } = bot.server();
  await one.type("/kalah help");
  expect(await bot.db.$count(players, eq(players.id, one.id))).toBe(0);
});
