import { and, eq } from "drizzle-orm";
import { type Db, transact } from "../db/database.js";
import { entrants, tournaments } from "../db/schema.js";
import { succeed } from "../kalah/result.js";
import { type Club, DAY, newId, type Person, type Place } from "./club.js";
import { meet } from "./people.js";
import { ANSWER_GRACE, postAt } from "./posts.js";
import { type Outcome, refuse } from "./refusal.js";
import { beginTournament } from "./rounds.js";
import { anyBarred, meetServer, venueAt } from "./servers.js";
import { termsFor, type Wish } from "./terms.js";
import {
  loadTournament,
  lockTournament,
  type Tournament,
  type TournamentRow,
  UNFINISHED,
} from "./tournament-record.js";

const MOST_ENTRANTS = 128;
/** Unfinished tournaments of one organiser in one server. */
const MOST_AT_ONCE = 3;
const WAITS_FOR_A_START = 7 * DAY;

export type Plan = Pick<TournamentRow, "name" | "format" | "rounds" | "twice" | "rated" | "startsAt"> & {
  wish: Wish;
};

/** Somebody who acts on a tournament. Those who manage its server may do what its organiser may. */
export interface Official {
  readonly id: string;
  readonly managesServerId: string | null;
}

export function createTournament(
  club: Club,
  place: Place & { serverId: string },
  organiser: Person,
  { wish, ...plan }: Plan,
): Promise<Outcome<Tournament>> {
  return transact(club.db, async (tx) => {
    const venue = await venueAt(tx, place);
    if (!venue.ok) return venue;
    await meetServer(tx, place);
    await meet(tx, organiser, place.serverId);
    const unfinished = and(
      eq(tournaments.serverId, place.serverId),
      eq(tournaments.organiserId, organiser.id),
      UNFINISHED,
    );
    if ((await tx.$count(tournaments, unfinished)) >= MOST_AT_ONCE) {
      return refuse("too-many-tournaments", { limit: MOST_AT_ONCE });
    }
    const [id, now] = [newId(), club.now()];
    await tx.insert(tournaments).values({
      ...{ id, ...postAt(place), ...termsFor(wish, venue.value.rules), ...plan },
      organiserId: organiser.id,
      threaded: venue.value.threaded,
      createdAt: now,
      dueAt: plan.startsAt ?? now + WAITS_FOR_A_START,
      redrawAt: now + ANSWER_GRACE,
    });
    return succeed((await loadTournament(tx, id)) as Tournament);
  });
}

function change(
  club: Club,
  id: string,
  decide: (tx: Db, tournament: Tournament, now: number) => Promise<Outcome<Partial<TournamentRow>>>,
): Promise<Outcome<Tournament>> {
  return transact(club.db, async (tx) => {
    const tournament = await lockTournament(tx, id);
    if (!tournament) return refuse("no-such-tournament");
    if (tournament.state === "finished" || tournament.state === "cancelled") return refuse("tournament-over");
    const now = club.now();
    const changed = await decide(tx, tournament, now);
    if (!changed.ok) return changed;
    await tx
      .update(tournaments)
      .set({ ...changed.value, version: tournament.version + 1, redrawAt: now + ANSWER_GRACE })
      .where(eq(tournaments.id, id));
    return succeed((await loadTournament(tx, id)) as Tournament);
  });
}

export function joinTournament(club: Club, id: string, person: Person): Promise<Outcome<Tournament>> {
  return change(club, id, async (tx, { state, entrants: field, rated, serverId, version }) => {
    if (state !== "open") return refuse("tournament-started");
    if (field.some(({ playerId }) => playerId === person.id)) return refuse("already-joined");
    if (field.length >= MOST_ENTRANTS) return refuse("tournament-full", { limit: MOST_ENTRANTS });
    if (rated && (await anyBarred(tx, serverId, [person.id]))) return refuse("barred");
    await meet(tx, person, serverId);
    await tx.insert(entrants).values({ tournamentId: id, playerId: person.id, seed: version });
    return succeed({});
  });
}

/** A game under way is still played or resigned. The points won so far stay in the table. */
export function withdraw(club: Club, id: string, playerId: string): Promise<Outcome<Tournament>> {
  return change(club, id, async (tx, { state, entrants: field }) => {
    if (!field.some((entrant) => entrant.playerId === playerId && !entrant.withdrawn))
      return refuse("not-joined");
    const entry = and(eq(entrants.tournamentId, id), eq(entrants.playerId, playerId));
    if (state === "open") await tx.delete(entrants).where(entry);
    else await tx.update(entrants).set({ withdrawn: true }).where(entry);
    return succeed({});
  });
}

export function runs({ organiserId, serverId }: TournamentRow, { id, managesServerId }: Official): boolean {
  return id === organiserId || managesServerId === serverId;
}

export function startTournament(club: Club, id: string, official: Official): Promise<Outcome<Tournament>> {
  return change(club, id, async (tx, tournament, now) => {
    if (!runs(tournament, official)) return refuse("not-organiser");
    if (tournament.state !== "open") return refuse("tournament-started");
    if (tournament.entrants.length < 2) return refuse("too-few-entrants");
    return succeed(await beginTournament(tx, tournament, now));
  });
}

/** Games under way are played to their end. */
export function cancelTournament(club: Club, id: string, official: Official): Promise<Outcome<Tournament>> {
  return change(club, id, async (_tx, tournament) =>
    runs(tournament, official) ? succeed({ state: "cancelled", dueAt: null }) : refuse("not-organiser"),
  );
}

export async function unfinishedTournamentsOf(db: Db, playerId: string): Promise<string[]> {
  const rows = await db
    .select({ id: tournaments.id })
    .from(entrants)
    .innerJoin(tournaments, eq(tournaments.id, entrants.tournamentId))
    .where(and(eq(entrants.playerId, playerId), UNFINISHED));
  return rows.map(({ id }) => id);
}
