import { loadGame } from "../../../../src/club/games/record.js";
import { legalMoves } from "../../../../src/kalah/game.js";
import { bothHaveMoved, sideToMove } from "../../../../src/kalah/sides.js";

/** South's row at the start of a game. */
export const rowOf = ({ startPosition }) => startPosition.pits.slice(0, 6).join();

/** Both move, whatever the start and whoever begins, and then `loser` resigns. Returns the finished game. */
export async function loseSoon(bot, { one, two }, board, loser) {
  const { id } = await bot.record(board);
  for (let record = await bot.record(board); !bothHaveMoved(record.game); record = await bot.record(board)) {
    const moverId = sideToMove(record.game) === "first" ? record.firstId : record.secondId;
    await (moverId === one.id ? one : two).click(board, legalMoves(record.game)[0]);
  }
  await bot.resign(loser, board);
  return loadGame(bot.db, id);
}

/** The text of the full rules of a challenge or a game. */
export async function allRulesOf(player, id) {
  return (await player.send(await player.type("/kalah rules"), `terms-page:${id}:1`)).content;
}
