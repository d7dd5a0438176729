import { expect, it } from "vitest";
import { MINUTE } from "../../src/club/club.js";
import { loadTournament } from "../../src/club/tournaments/record.js";
import { gameIdOf, useBot } from "../support/harness.js";
import { loadDiscord, loadDump, releaseFile } from "../support/releases.js";

let scenes: ReturnType<typeof loadDiscord>;
const bot = useBot({
  async prepare(harness, storage) {
    await loadDump(storage, releaseFile("0.2.0", "database.sql.gz"));
    scenes = loadDiscord(harness, "0.2.0", MINUTE);
  },
});

it("an arena of release 0.2.0 keeps its classic start, and scores the games that it had begun as before", async () => {
  const { post, board, first, second } = scenes.arena;
  const agreeDraw = async (on) => {
    for (const player of [first, second]) await player.send(on, `draw:${gameIdOf(on)}:2`);
    for (let step = 0; step < 3; step++) await bot.pass(MINUTE / 10);
    return loadTournament(bot.db, gameIdOf(post));
  };
  await bot.settle();
  const { games } = await agreeDraw(board);
  expect(games.map(({ start }) => start)).toEqual([null, null]);
  const next = await bot.play({ one: second, two: first }, bot.world.message(games[1].messageId), "Aa");
  const { table } = await agreeDraw(next);
  expect(table[0].results.slice(0, 2).map(({ kind, points }) => [kind, points])).toEqual([
    ["draw", 1],
    ["draw", 0],
  ]);
});
