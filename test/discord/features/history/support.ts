import { eq } from "drizzle-orm";
import { games, reviews } from "../../../../src/db/schema.js";
import { parsePosition } from "../../../../src/kalah/notation.js";
import { gameIdOf } from "../../../support/harness.js";

/** Small enough to prove at once. A draws, B loses by 10, C by 12, and E and F by 6. */
export const ENDGAME = "2,1,3,0,2,3/12/1,3,0,2,4,1/14 S";

/** A finished game between `one` and `two`, rewritten to have this start and these moves. */
export async function finishedWith(bot, table, position, moves) {
  const board = await bot.win(table);
  const startPosition = position === "start" ? null : parsePosition(position).value;
  await bot.db
    .update(games)
    .set({ startPosition, moves, step: moves.length })
    .where(eq(games.id, gameIdOf(board)));
  return board;
}

export async function rowOf(bot, board) {
  const [row] = await bot.db
    .select()
    .from(reviews)
    .where(eq(reviews.gameId, gameIdOf(board)));
  return row;
}
