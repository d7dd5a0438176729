import { and, eq, inArray, sql } from "drizzle-orm";
import { entrants } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { FORMATS } from "../../pairing/formats.js";
import { takesLateEntry } from "../../pairing/plan.js";
import type { Club, Person } from "../club.js";
import { publish } from "../events.js";
import { upsertPlayer } from "../players/players.js";
import { type ClubResult, refuse } from "../refusal.js";
import { tookPart } from "../servers/events.js";
import { anyBarred, barredAmong } from "../servers/servers.js";
import { changeTournament } from "./change.js";
import { notify } from "./notices.js";
import type { Entrant, Tournament } from "./record.js";

// How entrants join, pause and leave. A change makes a running tournament due, as it may allow a game.

type Changed = Promise<ClubResult<Tournament>>;

export function entrantOf({ entrants: entered }: Tournament, id: string): Entrant | undefined {
  return entered.find(({ playerId }) => playerId === id);
}

function entriesOf(id: string, playerIds: readonly string[]): ReturnType<typeof and> {
  return and(eq(entrants.tournamentId, id), inArray(entrants.playerId, [...playerIds]));
}

export async function setStatus(
  club: Club,
  id: string,
  playerIds: readonly string[],
  status: typeof entrants.$inferSelect.status,
): Promise<void> {
  if (playerIds.length > 0)
    await club.db.update(entrants).set({ status, statusAt: club.now() }).where(entriesOf(id, playerIds));
}

/** Whether somebody who is not yet an entrant can join, if there is room. */
export function takesNewcomers(tournament: Tournament, now: number): boolean {
  const { state, closed, format } = tournament;
  return (
    state === "open" || (state === "running" && !closed && takesLateEntry(FORMATS[format], tournament, now))
  );
}

/** Joins, or comes back after a pause, a missed board or a withdrawal. */
export function joinTournament(club: Club, id: string, person: Person): Changed {
  return changeTournament(club, id, async (club, tournament, now) => {
    const { state, closed, rated, serverId, excludedIds, entrants: entered } = tournament;
    const own = entrantOf(tournament, person.id);
    const limit = FORMATS[tournament.format].maxEntrants;
    if (own?.status === "playing") {
      if (tournament.recalledAt === null) return refuse("already-joined");
      await noteAnswers(club, id, [person.id]);
      return succeed({ dueAt: now });
    }
    if (rated && (await anyBarred(club.db, serverId, [person.id]))) return refuse("barred");
    if (own?.status === "removed" || excludedIds.includes(person.id)) return refuse("entrant-removed");
    if (closed) return refuse("tournament-closing");
    if (!own && !takesNewcomers(tournament, now)) return refuse("tournament-started");
    if (!own && entered.length >= limit) return refuse("tournament-full", { limit });
    await upsertPlayer(club.db, person, serverId);

    const entry = {
      tournamentId: id,
      playerId: person.id,
      seed: sql`(select coalesce(max(seed), 0) + 1 from ${entrants} where tournament_id = ${id})`,
      statusAt: now,
      late: state !== "open",
    };
    if (own) await setStatus(club, id, [person.id], "playing");
    else await club.db.insert(entrants).values(entry);
    await publish(club, club.db, tookPart, tournament);
    return succeed(state === "open" ? {} : { dueAt: now });
  });
}

/** A paused entrant gets no new game until they come back. A game under way is still played. Pausing twice is no fault. */
export function pauseEntry(club: Club, id: string, playerId: string): Changed {
  return changeTournament(club, id, async (club, tournament, now) => {
    const status = entrantOf(tournament, playerId)?.status;
    if (tournament.state === "open") return refuse("tournament-not-started");
    if (tournament.closed) return refuse("tournament-closing");
    if (status === "paused" || status === "absent") return succeed({});
    if (status !== "playing") return refuse("not-joined");
    await setStatus(club, id, [playerId], "paused");
    return succeed({ dueAt: now });
  });
}

/** A game under way is still played or resigned. The points won so far stay in the standings. */
export function withdraw(club: Club, id: string, playerId: string): Changed {
  return changeTournament(club, id, async (club, tournament, now) => {
    const status = entrantOf(tournament, playerId)?.status;
    if (!status || status === "withdrawn" || status === "removed") return refuse("not-joined");
    if (tournament.state === "open") {
      await club.db.delete(entrants).where(entriesOf(id, [playerId]));
      return succeed({});
    }
    if (tournament.closed) return refuse("tournament-closing");
    await setStatus(club, id, [playerId], "withdrawn");
    return succeed({ dueAt: now });
  });
}

/** Records that an entrant is there: at the roll call, after a long outage, or on a board whose first mover never came. */
export function answerRollCall(club: Club, id: string, playerId: string): Changed {
  return changeTournament(club, id, async (club, tournament, now) => {
    const isAsked =
      tournament.games.some(({ toClaim, secondId }) => toClaim && secondId === playerId) ||
      ((tournament.closed || tournament.recalledAt !== null) &&
        entrantOf(tournament, playerId)?.status === "playing");
    if (!isAsked || entrantOf(tournament, playerId)?.status === "removed") return refuse("not-called");
    await noteAnswers(club, id, [playerId]);
    return succeed({ dueAt: now });
  });
}

export async function noteAnswers(
  { db, now }: Club,
  id: string,
  playerIds: readonly string[],
): Promise<void> {
  await db.update(entrants).set({ answeredAt: now() }).where(entriesOf(id, playerIds));
}

/**
 * Removes somebody for good. Their running game goes on, so that a removal cannot undo a rated loss.
 * The caller has locked the tournament, and makes it due.
 */
export async function removeEntrant(club: Club, tournament: Tournament, playerId: string): Promise<void> {
  const { id, state } = tournament;
  await setStatus(club, id, [playerId], state === "open" ? "excluded" : "removed");
  await notify(club, tournament, "removed", [playerId]);
}

/** Takes those who are barred from rated play out of a rated tournament. False if there were none. */
export async function removeBarred(club: Club, tournament: Tournament): Promise<boolean> {
  const { id, rated, serverId, state } = tournament;
  const entered = tournament.entrants
    .filter(({ status }) => status !== "removed")
    .map(({ playerId }) => playerId);
  const barred = rated ? await barredAmong(club.db, serverId, entered) : [];
  if (barred.length === 0) return false;
  // Before the start, the bar itself keeps them out, and only for as long as it lasts.
  if (state === "open") await club.db.delete(entrants).where(entriesOf(id, barred));
  else await setStatus(club, id, barred, "removed");
  await notify(club, tournament, "barred", barred);
  return true;
}
