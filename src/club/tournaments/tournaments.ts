import { and, eq } from "drizzle-orm";
import { type Db, transact } from "../../db/database.js";
import { entrants, tournaments } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { type Club, DAY, newId, type Person, type Place } from "../club.js";
import { resolveTerms, type TermsRequest } from "../games/terms.js";
import { touchLobbies } from "../lobby/touch.js";
import { upsertPlayer } from "../players/players.js";
import { postAt, REDRAW_GRACE } from "../posts.js";
import { type ClubResult, refuse } from "../refusal.js";
import { anyBarred, settingsForPlay, upsertServer } from "../servers/servers.js";
import { loadTournament, lockTournament, type Tournament, type TournamentRow, UNFINISHED } from "./record.js";
import { beginTournament } from "./rounds.js";

const MAX_ENTRANTS = 128;
/** Unfinished tournaments of one organiser in one server. */
const MAX_UNFINISHED = 3;
export const MAX_WAIT_FOR_START = 7 * DAY;

export type TournamentRequest = Pick<
  TournamentRow,
  "name" | "format" | "rounds" | "twice" | "rated" | "startsAt"
> & {
  termsRequest: TermsRequest;
};

/** Somebody who acts on a tournament. Those who manage its server may do what its organiser may. */
export interface TournamentActor {
  readonly id: string;
  readonly managesServerId: string | null;
}

export function createTournament(
  club: Club,
  place: Place & { serverId: string },
  organiser: Person,
  { termsRequest, ...request }: TournamentRequest,
): Promise<ClubResult<Tournament>> {
  return transact(club.db, async (tx) => {
    const settings = await settingsForPlay(tx, place);
    if (!settings.ok) return settings;
    await upsertServer(tx, place);
    await upsertPlayer(tx, organiser, place.serverId);
    const unfinished = and(
      eq(tournaments.serverId, place.serverId),
      eq(tournaments.organiserId, organiser.id),
      UNFINISHED,
    );
    if ((await tx.$count(tournaments, unfinished)) >= MAX_UNFINISHED) {
      return refuse("too-many-tournaments", { limit: MAX_UNFINISHED });
    }
    const [id, now] = [newId(), club.now()];
    await tx.insert(tournaments).values({
      ...{ id, ...postAt(place), ...resolveTerms(termsRequest, settings.value), ...request },
      organiserId: organiser.id,
      threaded: settings.value.threaded,
      createdAt: now,
      dueAt: request.startsAt ?? now + MAX_WAIT_FOR_START,
      redrawAt: now + REDRAW_GRACE,
    });
    await touchLobbies(tx, place.serverId);
    return succeed((await loadTournament(tx, id)) as Tournament);
  });
}

function changeTournament(
  club: Club,
  id: string,
  decide: (tx: Db, tournament: Tournament, now: number) => Promise<ClubResult<Partial<TournamentRow>>>,
): Promise<ClubResult<Tournament>> {
  return transact(club.db, async (tx) => {
    const tournament = await lockTournament(tx, id);
    if (!tournament) return refuse("no-such-tournament");
    if (tournament.state === "finished" || tournament.state === "cancelled") return refuse("tournament-over");
    const now = club.now();
    const changed = await decide(tx, tournament, now);
    if (!changed.ok) return changed;
    await tx
      .update(tournaments)
      .set({ ...changed.value, version: tournament.version + 1, redrawAt: now + REDRAW_GRACE })
      .where(eq(tournaments.id, id));
    await touchLobbies(tx, tournament.serverId);
    return succeed((await loadTournament(tx, id)) as Tournament);
  });
}

export function joinTournament(club: Club, id: string, person: Person): Promise<ClubResult<Tournament>> {
  return changeTournament(club, id, async (tx, { state, entrants: entered, rated, serverId, version }) => {
    if (state !== "open") return refuse("tournament-started");
    if (entered.some(({ playerId }) => playerId === person.id)) return refuse("already-joined");
    if (entered.length >= MAX_ENTRANTS) return refuse("tournament-full", { limit: MAX_ENTRANTS });
    if (rated && (await anyBarred(tx, serverId, [person.id]))) return refuse("barred");
    await upsertPlayer(tx, person, serverId);
    await tx.insert(entrants).values({ tournamentId: id, playerId: person.id, seed: version });
    return succeed({});
  });
}

/** A game under way is still played or resigned. The points won so far stay in the standings. */
export function withdraw(club: Club, id: string, playerId: string): Promise<ClubResult<Tournament>> {
  return changeTournament(club, id, async (tx, { state, entrants: entered }) => {
    if (!entered.some((entrant) => entrant.playerId === playerId && !entrant.withdrawn))
      return refuse("not-joined");
    const entry = and(eq(entrants.tournamentId, id), eq(entrants.playerId, playerId));
    if (state === "open") await tx.delete(entrants).where(entry);
    else await tx.update(entrants).set({ withdrawn: true }).where(entry);
    return succeed({});
  });
}

export function mayManage(
  { organiserId, serverId }: TournamentRow,
  { id, managesServerId }: TournamentActor,
): boolean {
  return id === organiserId || managesServerId === serverId;
}

export function startTournament(
  club: Club,
  id: string,
  actor: TournamentActor,
): Promise<ClubResult<Tournament>> {
  return changeTournament(club, id, async (tx, tournament, now) => {
    if (!mayManage(tournament, actor)) return refuse("not-organiser");
    if (tournament.state !== "open") return refuse("tournament-started");
    if (tournament.entrants.length < 2) return refuse("too-few-entrants");
    return succeed(await beginTournament(tx, tournament, now));
  });
}

/** Games under way are played to their end. */
export function cancelTournament(
  club: Club,
  id: string,
  actor: TournamentActor,
): Promise<ClubResult<Tournament>> {
  return changeTournament(club, id, async (_tx, tournament) =>
    mayManage(tournament, actor) ? succeed({ state: "cancelled", dueAt: null }) : refuse("not-organiser"),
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
