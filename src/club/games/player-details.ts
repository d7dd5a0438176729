import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { subquery } from "../../db/database.js";
import { games, servers } from "../../db/schema.js";
import { NEW_RATING } from "../../rating/glicko.js";
import { GLOBAL, seasonPeriodIn } from "../ladders.js";
import type { BoardStyle } from "../players/styles.js";

/** What a game needs to know of one of its players. */
export interface PlayerDetails {
  /** Their nickname in the game's server, or else their name. Null once their data is deleted. */
  readonly name: string | null;
  readonly username: string | null;
  readonly language: string | null;
  readonly boardStyle: BoardStyle | null;
  readonly textMode: boolean;
  readonly confirmMoves: boolean;
  readonly bestLevel: number | null;
  /** On the ladder of the game's server, or else the global one. Null before their first result there. */
  readonly standing: readonly [rating: number, established: boolean] | null;
}

/** One subquery, as it is read for every move. The query must join the game's server. Null for the computer. */
export function detailsOf(playerId: SQLWrapper): SQL<PlayerDetails | null> {
  return subquery(sql`(select json_build_object(
      'name', coalesce((select n.name from nicknames n where n.player_id = p.id and n.server_id = ${games.serverId}), p.name),
      'username', p.username, 'language', p.language, 'boardStyle', p.board_style, 'textMode', p.text_mode,
      'confirmMoves', p.confirm_moves, 'bestLevel', p.best_level,
      'standing', (select json_build_array(s.score, s.established)
        from standings s where s.player_id = p.id and s.pool = coalesce(${games.serverId}, ${GLOBAL})
          and s.period = ${seasonPeriodIn(servers.season)}))
    from players p where p.id = ${playerId})`);
}

export function ratingOf({ standing }: PlayerDetails): { score: number; established: boolean } {
  const [score, established] = standing ?? [NEW_RATING.rating, false];
  return { score, established };
}
