import { eq } from "drizzle-orm";
import { vi } from "vitest";
import { inTransaction, shardKeyOf } from "../../../../src/club/club.js";
import { loadProgramme } from "../../../../src/club/servers/programme.js";
import { touchBoards } from "../../../../src/club/votes/board.js";
import { postVotes } from "../../../../src/club/votes/programme.js";
import { voteGamesOf } from "../../../../src/club/votes/record.js";
import { programmes, voteGames } from "../../../../src/db/schema.js";
import { legalMoves } from "../../../../src/kalah/game.js";
import { controls } from "../../../support/player.js";

/** Gives the vote game the programme's evening slot. */
export async function evening(bot, { guildId }) {
  const programme = await loadProgramme(bot.db, guildId);
  await inTransaction(bot.club, (club) => postVotes(club, programme));
  await bot.settle();
}

/** Gives a server a programme of the vote game alone, and returns the first board. */
export async function startVotes(bot, table, { puzzle = false } = {}) {
  const { guildId: id, channel } = table;
  const site = { id, shardKey: shardKeyOf(id), channelId: channel.id, locale: "en-US", timeZone: "UTC" };
  await bot.db.insert(programmes).values({ ...site, puzzle, votes: true, recap: false, arena: false });
  await evening(bot, table);
  return bot.posted(channel).findLast((message) => controls(message)[0]?.custom_id.startsWith("vote"));
}

export async function runningGame(bot, { guildId }) {
  return (await voteGamesOf(bot.db, guildId))[0];
}

/** Puts the server's game in another state, and has its board drawn. */
export async function setGame(bot, table, changes) {
  const game = await runningGame(bot, table);
  await bot.db.update(voteGames).set(changes).where(eq(voteGames.id, game.id));
  await touchBoards(bot.db, [game], bot.time);
  await bot.pass(10_000);
}

/** The engine's judgement takes no time, and finds only the server's last playable house good. */
export function judgeQuickly(bot) {
  return vi.spyOn(bot.club.engine, "study").mockImplementation(async ({ game }) => {
    const moves = legalMoves(game).map((move, index, all) => ({
      move,
      value: index === all.length - 1 ? 5 : 0,
    }));
    return { moves, best: moves.at(-1), line: [] };
  });
}
