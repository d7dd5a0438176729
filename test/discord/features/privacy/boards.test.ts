import { expect, it } from "vitest";
import { SECOND } from "../../../../src/club/club.js";
import { deletePerson } from "../../../../src/club/privacy/deletion.js";
import { useBot } from "../../../support/harness.js";

const bot = useBot();

/** Deletes a person so slowly that `ms` pass, and the jobs run, before each of the deletion's transactions. */
async function deleteSlowly({ id }, ms) {
  const db = Object.create(bot.db);
  db.transaction = async (work) => {
    await bot.pass(ms);
    return bot.db.transaction(work);
  };
  await deletePerson({ ...bot.club, db }, id);
  await bot.settle();
}

it("no board of a game that the deletion resigns names the person", async () => {
  const table = bot.server();
  const board = await bot.play(table, await bot.game(table), "Aa");
  const own = await table.one.more(board, "My board");
  await bot.pass(10 * SECOND);
  await deleteSlowly(table.two, 0);
  for (const { content } of [board, own]) {
    expect(content).toContain("**Deleted player** resigned");
    expect(content).not.toContain("Two");
  }
});

it("a shared board that showed the resignation before the name was removed is drawn again", async () => {
  const table = bot.server();
  const board = await bot.play(table, await bot.game(table), "Aa");
  await deleteSlowly(table.two, 10 * SECOND);
  expect(board.content).toContain("**Deleted player** resigned");
  expect(board.content).not.toContain("Two");
});
