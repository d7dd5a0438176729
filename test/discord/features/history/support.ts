import { eq } from "drizzle-orm";
import { vi } from "vitest";
import { games, reviews } from "../../../../src/db/schema.js";
import { winnerOf } from "../../../../src/kalah/ending.js";
import { parsePosition } from "../../../../src/kalah/notation.js";
import { gameOf } from "../../../support/games.js";
import { gameIdOf } from "../../../support/harness.js";
import { labels } from "../../../support/player.js";

/** Small enough to prove at once. A draws, B loses by 10, C by 12, and E and F by 6. */
export const ENDGAME = "2,1,3,0,2,3/12/1,3,0,2,4,1/14 S";

/**
 * A finished game between `one` and `two`, rewritten to have this start and these moves. Unless the moves
 * end it or `changes` say otherwise, `two` has resigned.
 */
export async function finishedWith(bot, table, position, moves, changes = {}) {
  const board = await bot.win(table);
  const startPosition = position === "start" ? null : parsePosition(position).value;
  const winner = winnerOf(gameOf(changes.rules, position, moves).position);
  const outcome = { south: "first", north: "second", draw: "draw" }[winner];
  await bot.db
    .update(games)
    .set({
      startPosition,
      moves,
      step: moves.length,
      ...(winner && { outcome, endReason: "board" }),
      ...changes,
    })
    .where(eq(games.id, gameIdOf(board)));
  return board;
}

/** Gives every search the time to finish, so that a small position's proofs and lines do not depend on the machine. */
export function makePatient({ engine }) {
  for (const name of ["review", "lines"]) {
    const run = engine[name].bind(engine);
    vi.spyOn(engine, name).mockImplementation((task) => run({ ...task, ms: 100_000, totalMs: 200_000 }));
  }
}

/** Opens a game's review, and walks to its last page. */
export async function summaryOf(player, board) {
  const page = await player.click(board, "Review");
  while (labels(page).includes("Next")) await player.click(page, "Next");
  return page;
}

export async function rowOf(bot, board) {
  const [row] = await bot.db
    .select()
    .from(reviews)
    .where(eq(reviews.gameId, gameIdOf(board)));
  return row;
}
