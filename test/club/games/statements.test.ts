// Every move pays for each statement on its path. A feature that needs another has to change these lists.
import { NodePgPreparedQuery } from "drizzle-orm/node-postgres";
import { expect, it, vi } from "vitest";
import { MINUTE } from "../../../src/club/club.js";
import { useBot } from "../../support/harness.js";

const bot = useBot();

/** The name of each statement that `work` sends, or its first words if it has none. */
async function statementsOf(work) {
  await bot.settle();
  const sent = vi.spyOn(NodePgPreparedQuery.prototype, "execute");
  try {
    await work();
    return sent.mock.contexts.map(
      ({ rawQueryConfig: { name, text } }) => name ?? text.trim().split(/\s+/, 2).join(" "),
    );
  } finally {
    sent.mockRestore();
  }
}

/** These record what replies have shown and start the clocks, for all games together, once in each round. */
const FLUSH = ["with cleared", "with free", "with free"];

it("a move is one read and one write, and leaves nothing for a job to do", async () => {
  const table = bot.server();
  const board = await bot.play(table, await bot.game(table), "Aa");
  expect(await statementsOf(() => table.one.click(board, "F"))).toEqual(["games", "save_game", ...FLUSH]);
  bot.time += 2000;
  expect(await bot.bot.scheduler.round()).toBe(0);
});

it("the end of a rated game is one transaction", async () => {
  const table = bot.server();
  const board = await bot.play(table, await bot.game(table), "Aa");
  await table.one.more(board, "Offer draw");
  await bot.pass(2 * MINUTE);
  expect(await statementsOf(() => table.two.click(board, "Accept draw"))).toEqual([
    // The board is under an alert by now, so the tap might be one on a buried lobby.
    ...["player_names", "load_lobbies", "games", "begin", "save_game"],
    ...[
      "season",
      "first_move_evidence",
      "lock_players",
      "lock_standings",
      "save_standings",
      "add_rating_changes",
      "mark_roles_due",
    ],
    ...["touch_lobby", "queue_notices", "commit", "games"],
    // Any click but a move is then noted, if its game is still running.
    ...['update "games"', ...FLUSH.slice(1)],
  ]);
});
