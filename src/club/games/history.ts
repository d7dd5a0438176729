import { and, desc, eq, gt, isNotNull, type SQL, sql } from "drizzle-orm";
import { at } from "../../db/schema/columns.js";
import { games } from "../../db/schema.js";
import { type Club, MINUTE } from "../club.js";
import { LONGEST_CLOCK } from "./clock.js";
import { type GameRecord, playedBy, selectGames, toGameRecord } from "./record.js";

export const GAMES_PER_PAGE = 5;

export interface History {
  readonly playerId: string;
  readonly page: number;
  readonly pages: number;
  readonly records: readonly GameRecord[];
}

/**
 * Newest first. Viewers see all their own games. Of another player's, they see those in this server, or in a
 * DM those against themselves, but none that had no shared board.
 */
export async function historyOf(
  { db }: Club,
  { playerId, viewerId, serverId }: { playerId: string; viewerId: string; serverId: string | null },
  requestedPage: number,
): Promise<History> {
  const visible = and(serverId === null ? playedBy(viewerId) : eq(games.serverId, serverId), games.shared);
  const listed = and(
    playedBy(playerId),
    isNotNull(games.outcome),
    playerId === viewerId ? undefined : visible,
  );
  const pages = Math.max(1, Math.ceil((await db.$count(games, listed)) / GAMES_PER_PAGE));
  const page = Math.min(requestedPage, pages - 1);
  const rows = await selectGames(db)
    .where(listed)
    .orderBy(desc(games.endedAt), games.id)
    .offset(page * GAMES_PER_PAGE)
    .limit(GAMES_PER_PAGE);
  return { playerId, page, pages, records: rows.map(toGameRecord) };
}

/** For this long after a game has ended, its player may still try to move in it. */
const JUST_ENDED = 15 * MINUTE;

async function endedAfter({ db }: Club, playerId: string, since: SQL): Promise<GameRecord[]> {
  return (await selectGames(db).where(and(playedBy(playerId), gt(games.endedAt, since)))).map(toGameRecord);
}

/** The games whose end the player may not have seen yet. With a longer clock, they may stay away longer. */
export function endedLately(club: Club, playerId: string): Promise<GameRecord[]> {
  const ms = sql`greatest(${JUST_ENDED}, case when ${games.level} is null then ${games.clockMs} end)`;
  return endedAfter(club, playerId, sql`${at(club.now())} - ${ms} * interval '1 millisecond'`);
}

/** A keen player has hundreds of such games, so read them only when no running game fits a typed move. */
export function endedWithinLongestClock(club: Club, playerId: string): Promise<GameRecord[]> {
  return endedAfter(club, playerId, at(club.now() - LONGEST_CLOCK));
}
