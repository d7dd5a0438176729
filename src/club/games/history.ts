import { and, desc, eq, isNotNull } from "drizzle-orm";
import { games } from "../../db/schema.js";
import type { Club } from "../club.js";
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
