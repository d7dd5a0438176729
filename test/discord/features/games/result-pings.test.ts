import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../../../src/club/club.js";
import { gameIdOf, useBot } from "../../../support/harness.js";

const bot = useBot();

const pinged = (channel) =>
  bot.posted(channel).flatMap(({ content, notified }) => (content.includes("is over") ? notified : []));

/** A slow game in which `one` has been to move for an hour. */
async function waiting() {
  const table = bot.server();
  const board = await bot.play(table, await bot.game(table), "Aa");
  await bot.pass(HOUR);
  return { ...table, board, id: gameIdOf(board) };
}

const resign = ({ two, board, id }) => two.send(board, `resign-sure:${id}`);

describe.each([
  ["a move", ({ one, board }) => one.click(board, "B")],
  ["a typed move", ({ one }) => one.type("/kalah move b")],
  ["a refused move", ({ one, board, id }) => one.send(board, `sow:${id}:2:A`)],
  ["a draw offer", ({ one, board, id }) => one.send(board, `draw:${id}:2`)],
  ["a look at the last turn", ({ one, board, id }) => one.send(board, `turn:${id}:2`)],
])("after %s, a result", (_, click) => {
  it.each([
    ["is not posted again within two minutes", 2 * MINUTE - SECOND, false],
    ["pings its player two minutes later", 2 * MINUTE, true],
  ])("%s", async (_what, waitMs, pings) => {
    const game = await waiting();
    await click(game);
    await bot.pass(waitMs);
    await resign(game);
    await bot.pass(MINUTE);
    expect(pinged(game.channel)).toEqual(pings ? [game.one.id] : []);
  });
});

it("remembers a click through the opponent's move and a restart, and forgets it at the end", async () => {
  const game = await waiting();
  await game.one.click(game.board, "C");
  await game.two.click(game.board, "b");
  await bot.restart();
  await resign(game);
  await bot.pass(MINUTE);
  expect(pinged(game.channel)).toEqual([]);
  expect(await bot.record(game.board)).toMatchObject({ firstClickedAt: null, secondClickedAt: null });
});

it("pings nobody who has just played a game to its end", async () => {
  const table = bot.server();
  await bot.playOut(table, await bot.game(table));
  await bot.pass(MINUTE);
  expect(pinged(table.channel)).toEqual([]);
});

it("tells only the absent player of a loss on time, whatever an onlooker clicks", async () => {
  const { one, two, three, channel, board, id } = await waiting();
  await bot.pass(DAY - HOUR - MINUTE);
  for (const person of [two, three]) await person.send(board, `turn:${id}:2`);
  await bot.pass(MINUTE + 10 * SECOND);
  await bot.pass(MINUTE);
  expect(pinged(channel)).toEqual([one.id]);
});
