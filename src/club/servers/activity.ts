import { sql } from "drizzle-orm";
import { rowsOf } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { games } from "../../db/schema.js";
import { type Club, DAY } from "../club.js";
import { serverPlayerId } from "../players/server-player.js";

const WEEKS_SHOWN = 12;
const WEEK = 7 * DAY;
/** The first Monday of 1970. */
const A_MONDAY = 4 * DAY;

export interface Week {
  /** Monday, 00:00 UTC. */
  readonly startsAt: number;
  readonly games: number;
  /** How many of those were against the computer. */
  readonly practice: number;
  readonly players: number;
}

/**
 * A server's games by the week in which they ended, oldest first and up to the present one. Only those with a
 * result count, unless they were forfeited unplayed or have been voided.
 */
export async function weeksOf({ db, now }: Club, serverId: string): Promise<Week[]> {
  const since = now() - ((now() - A_MONDAY) % WEEK) - (WEEKS_SHOWN - 1) * WEEK;
  const { endedAt, firstId, secondId, level, outcome, stakes, endReason } = games;
  const rows = await rowsOf<Omit<Week, "startsAt"> & { week: number }>(
    db,
    sql`select floor(extract(epoch from ${endedAt} - ${at(since)}) * 1000 / ${WEEK}::bigint)::int as week,
        count(*) filter (where side.first)::int as games,
        count(*) filter (where side.first and ${level} is not null)::int as practice,
        count(distinct side.player) filter (where side.player <> ${serverPlayerId(serverId)})::int as players
      from ${games}, lateral (values (true, ${firstId}), (false, ${secondId})) side (first, player)
      where ${games.serverId} = ${serverId} and ${outcome} is not null and ${endedAt} >= ${at(since)}
        and ${stakes} <> 'voided' and ${endReason} <> 'forfeit'
      group by 1`,
  );
  return Array.from({ length: WEEKS_SHOWN }, (_, index) => {
    const { games: played = 0, practice = 0, players = 0 } = rows.find(({ week }) => week === index) ?? {};
    return { startsAt: since + index * WEEK, games: played, practice, players };
  });
}
