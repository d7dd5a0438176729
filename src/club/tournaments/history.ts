import { and, count, desc, eq, inArray, lte, max, or, type SQL, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { entrants, tournaments } from "../../db/schema.js";
import type { ListedPlayer } from "../players/players.js";
import { idsOf } from "../queries.js";
import { enteredBy, entrantsOf, type TournamentRow } from "./record.js";

// A server's finished tournaments.

export const EVENTS_A_PAGE = 5;

/** How often a player was first, second and third. */
export type Trophies = readonly [number, number, number];

export interface PastEvent extends Pick<TournamentRow, "id" | "name" | "format" | "endedAt"> {
  readonly players: number;
  readonly winners: readonly ListedPlayer[];
  readonly ownPlace: number | null;
}

export interface PastEvents {
  readonly events: readonly PastEvent[];
  readonly page: number;
  readonly pages: number;
}

function finishedIn(serverId: string): SQL | undefined {
  return and(eq(tournaments.serverId, serverId), eq(tournaments.state, "finished"));
}

export async function trophiesOf(db: Db, serverId: string, playerId: string): Promise<Trophies> {
  const rows = await db
    .select({ place: entrants.place, times: count() })
    .from(entrants)
    .innerJoin(tournaments, eq(tournaments.id, entrants.tournamentId))
    .where(and(eq(entrants.playerId, playerId), lte(entrants.place, 3), finishedIn(serverId)))
    .groupBy(entrants.place);
  const timesIn = (place: number): number => rows.find((row) => row.place === place)?.times ?? 0;
  return [timesIn(1), timesIn(2), timesIn(3)];
}

export async function hasPastEvents(db: Db, serverId: string | null): Promise<boolean> {
  if (serverId === null) return false;
  return (
    (await db.select({ id: tournaments.id }).from(tournaments).where(finishedIn(serverId)).limit(1)).length >
    0
  );
}

/** The channels that have had a finished tournament, the most recently used first. */
export async function channelsWithPastEvents(db: Db, serverId: string): Promise<string[]> {
  const rows = await db
    .select({ channelId: tournaments.channelId })
    .from(tournaments)
    .where(finishedIn(serverId))
    .groupBy(tournaments.channelId)
    .orderBy(desc(max(tournaments.createdAt)));
  return rows.map(({ channelId }) => channelId);
}

/** The finished tournaments in the given channels, and any other that the viewer entered, the latest first. */
export async function pastEvents(
  db: Db,
  { serverId, channelIds, viewerId }: { serverId: string; channelIds: string[]; viewerId: string },
  requestedPage: number,
): Promise<PastEvents> {
  const { id, name, format, endedAt, createdAt, channelId } = tournaments;

  const listed = and(finishedIn(serverId), or(inArray(channelId, channelIds), enteredBy(db, viewerId)));
  const pages = Math.max(1, Math.ceil((await db.$count(tournaments, listed)) / EVENTS_A_PAGE));
  const page = Math.min(requestedPage, pages - 1);
  const rows = await db
    .select({ id, name, format, endedAt })
    .from(tournaments)
    .where(listed)
    .orderBy(desc(sql`coalesce(${endedAt}, ${createdAt})`), desc(createdAt), id)
    .limit(EVENTS_A_PAGE)
    .offset(page * EVENTS_A_PAGE);
  const fields = await entrantsOf(db, serverId, idsOf(rows));
  const events = rows.map((row): PastEvent => {
    const field = fields.filter(
      (entrant) => entrant.tournamentId === row.id && entrant.status !== "excluded",
    );
    return {
      ...row,
      players: field.length,
      winners: field.filter((entrant) => entrant.place === 1),
      ownPlace: field.find((entrant) => entrant.playerId === viewerId)?.place ?? null,
    };
  });
  return { events, page, pages };
}
