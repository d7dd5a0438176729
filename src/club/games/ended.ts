import { and, gt, type SQL, sql } from "drizzle-orm";
import { at } from "../../db/schema/columns.js";
import { games } from "../../db/schema.js";
import { type Club, MINUTE } from "../club.js";
import { LONGEST_CLOCK } from "./clock.js";
import { type GameRecord, playedBy, selectGames, toGameRecord } from "./record.js";

// The games that a player may still try to move in, although they are over.

const JUST_ENDED = 15 * MINUTE;

async function endedAfter({ db }: Club, playerId: string, since: SQL): Promise<GameRecord[]> {
  return (await selectGames(db).where(and(playedBy(playerId), gt(games.endedAt, since)))).map(toGameRecord);
}

/** Those whose end the player may not have seen yet. The longer a game's clock, the longer they may stay away. */
export function endedLately(club: Club, playerId: string): Promise<GameRecord[]> {
  const ms = sql`greatest(${JUST_ENDED}, case when ${games.level} is null then ${games.clockMs} end)`;
  return endedAfter(club, playerId, sql`${at(club.now())} - ${ms} * interval '1 millisecond'`);
}

/** A keen player has hundreds of these, so they are read only when no running game fits. */
export function endedWithinLongestClock(club: Club, playerId: string): Promise<GameRecord[]> {
  return endedAfter(club, playerId, at(club.now() - LONGEST_CLOCK));
}
