// The games that a server finished in one week.

import { and, desc, eq, gte, isNotNull, lt, sql } from "drizzle-orm";
import { type Db, subquery } from "../../db/database.js";
import { bars, games, messages, ratingChanges, threads } from "../../db/schema.js";
import { type GameRow, IS_LIVE_BOARD, type RatingChange } from "../games/record.js";
import { isTooShort } from "../games/turns.js";
import { GAMES_FOR_PLACE } from "../ratings/places.js";

/** More games than this are not read, so that the busiest server cannot hold up the database. */
export const MAX_GAMES = 5000;

export interface Change extends Pick<RatingChange, "playerId" | "period" | "before" | "after"> {
  /** Whether the player had a rank before the game. Null while a void is recomputing their rating. */
  readonly ranked: boolean | null;
}

export interface PastGame
  extends Pick<GameRow, "id" | "firstId" | "secondId" | "level" | "stakes" | "endReason" | "outcome"> {
  /** The channel of its board, or of the thread that the bot opened for it. */
  readonly channelId: string;
  /** False if it was voided, forfeited, given up at once or played with hints, or if one of its players is barred. */
  readonly isFair: boolean;
  /** What it did to the server's ratings. */
  readonly changes: readonly Change[];
}

/** The public games that ended in this time, latest first. */
export async function gamesBetween(
  db: Db,
  serverId: string,
  from: number,
  until: number,
): Promise<PastGame[]> {
  const { id, firstId, secondId, level, stakes, endReason, outcome, moves, aided, endedAt } = games;
  const channelId = subquery<string>(sql`coalesce(
    (select t.parent_id from ${threads} t where t.id = ${messages.channelId}), ${messages.channelId})`);
  const barred = subquery<boolean>(sql`exists (
    select from ${bars} b where b.server_id = ${serverId} and b.user_id in (${firstId}, ${secondId}))`);
  // A change's counts include its own game.
  const changes = subquery<Change[]>(sql`to_json(array(
    select json_build_object('playerId', c.player_id, 'period', c.period, 'before', c.before,
      'after', c.after, 'ranked', case when c.deviation is not null then
        c.won + c.drawn + c.lost - c.short_games - (not c.short)::int >= ${GAMES_FOR_PLACE} end)
    from ${ratingChanges} c where c.game_id = ${id} and c.pool = ${serverId}))`);
  const inTime = and(gte(endedAt, from), lt(endedAt, until));
  const rows = await db
    .select({
      id,
      firstId,
      secondId,
      level,
      stakes,
      endReason,
      outcome,
      moves,
      aided,
      channelId,
      barred,
      changes,
    })
    .from(games)
    .innerJoin(messages, IS_LIVE_BOARD)
    .where(and(eq(games.serverId, serverId), isNotNull(outcome), inTime, games.shared))
    .orderBy(desc(endedAt))
    .limit(MAX_GAMES);
  return rows.map(({ moves, aided, barred, ...game }) => {
    const isReal = game.endReason !== "forfeit" && !isTooShort({ moves, endReason: game.endReason });
    return { ...game, isFair: isReal && game.stakes !== "voided" && !aided && !barred };
  });
}
