import { eq } from "drizzle-orm";
import { MINUTE } from "../../../../src/club/club.js";
import { saveReview } from "../../../../src/club/reviews/stored.js";
import { games } from "../../../../src/db/schema.js";
import { gameIdOf } from "../../../support/harness.js";
import { finishedWith } from "../history/support.js";

/** A finished game that `one` won, rewritten to have this start, these moves and these columns. */
export async function played(bot, table, position, moves, columns = {}) {
  await bot.pass(MINUTE);
  const board = await finishedWith(bot, table, position, moves);
  await bot.db
    .update(games)
    .set({ stakes: "casual", ...columns })
    .where(eq(games.id, gameIdOf(board)));
  return board;
}

/** The same, reviewed at nobody's expense. */
export async function reviewed(bot, table, position, moves, columns = {}, ms = 5000) {
  const board = await played(bot, table, position, moves, columns);
  const record = await bot.record(board);
  const review = await bot.club.engine.review({ game: record.game, ms, totalMs: ms });
  await saveReview(bot.db, record, undefined, { ...review, deepenAt: null });
  return board;
}

export async function coachOf(player) {
  return player.click(await player.type("/kalah profile"), "What to work on");
}

/** South loses with A or B. D captures 8 and wins by 6, and F wins by 2. */
export const CAPTURE = "1,2,0,1,0,2/15/0,7,0,2,1,1/16 S";
/** A game from there in which only the first move is a mistake. */
export const MISSED = "AfbAedfDeEcBa";
