import { and, eq, sql } from "drizzle-orm";
import { games, messages } from "../../db/schema.js";
import { type Club, inTransaction } from "../club.js";
import { changeMessage } from "../messages/messages.js";
import { subjectOf } from "../subjects.js";
import { type GameRecord, IS_LIVE_BOARD } from "./record.js";
import { changeGames } from "./writer.js";

/**
 * Discord has refused to post this game's board. If it continues a match, the board of the game before is all that the
 * players have, so that one is redrawn as a board where the bot cannot post.
 */
export async function matchBoardRefused(club: Club, { series, messageId }: GameRecord): Promise<void> {
  if (!series?.match || series.number === 1 || messageId !== null) return;
  const isBefore = sql`${games.series} is not null and ${games.series} ->> 'id' = ${series.id}
    and (${games.series} ->> 'number')::int = ${series.number - 1}`;
  const [before] = await club.db
    .select({ id: games.id })
    .from(games)
    .innerJoin(messages, IS_LIVE_BOARD)
    .where(and(isBefore, messages.canPost));
  if (!before) return;
  await inTransaction(club, async ({ now }, tx) => {
    await changeGames(tx, eq(games.id, before.id), { showAt: now() });
    await changeMessage(tx, subjectOf("game", before.id), { canPost: false });
  });
}
