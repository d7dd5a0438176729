import { eq, sql } from "drizzle-orm";
import { type Db, textArray } from "../../db/database.js";
import { entrants, tournaments } from "../../db/schema.js";
import { resumesAt } from "../../pairing/outages.js";
import { latestEnd } from "../../pairing/progress.js";
import { type Club, inTransaction, SECOND } from "../club.js";
import { redrawIfCalledOff } from "../games/event-end.js";
import type { GameEnd } from "../games/events.js";
import { endLeftoverGames } from "./adjudication.js";
import { keptBusyBy, wakeTournaments } from "./busy.js";
import { saveTournament } from "./change.js";
import { removeBarred } from "./entries.js";
import { stepWhileOpen } from "./opening.js";
import { withoutFutureOutages } from "./outages.js";
import { loadTournament, lockTournament, readAhead, type Tournament } from "./record.js";
import { takeStep } from "./rounds.js";

/** Does whatever is next, and works out when to look again. It is safe to make a tournament due at any time. */
export async function advanceTournament(club: Club, id: string): Promise<void> {
  await readAhead(club.db, id);
  const lookedAt = club.now();
  await endLeftoverGames(club, id, lookedAt);
  await redrawIfCalledOff(club, id);
  await inTransaction(club, async (club, tx) => {
    const stored = await lockTournament(tx, id);
    const now = club.now();
    if (!stored || stored.dueAt === null || stored.dueAt > now) return;
    if (stored.state === "finished" || stored.state === "cancelled") return recordPlaces(tx, stored);
    // If the time to end some games has come only just now, the tournament stays due, and the next run ends them.
    if ([stored.endsAt ?? 0, resumesAt(stored.outages)].some((at) => at > lookedAt && at <= now)) return;
    const tournament = (await removeBarred(club, stored))
      ? ((await loadTournament(tx, id)) as Tournament)
      : stored;
    const step = tournament.state === "open" ? stepWhileOpen : takeStep;
    const retimed = withoutFutureOutages(tournament, now);
    const change = { ...retimed, ...(await step(club, { ...tournament, ...retimed })) };
    // Results come in bursts, and one edit can show them all.
    await saveTournament(club, tournament, { ...change, showAt: now + 2 * SECOND });
  });
}

/** Makes a tournament due when one of its games ends, and so any arena that was waiting for the game's players. */
export async function advanceAfterGame({ db }: Club, { ended, at }: GameEnd): Promise<void> {
  const [id, playerIds] = [ended.tournamentId, keptBusyBy(ended)];
  if (id || playerIds.length > 0) await wakeTournaments(db, { id, playerIds, at: new Date(at) });
}

/**
 * Profiles and the list of past tournaments read the places, so that they need not work out each table. A place
 * with no points is not kept, since a profile would count it as a trophy.
 */
async function recordPlaces(
  tx: Db,
  { id, state, table, games, endedAt, createdAt }: Tournament,
): Promise<void> {
  const placed = state === "finished" ? table.filter(({ rank, points }) => rank !== null && points > 0) : [];
  const ranks = sql`${textArray(placed.map(({ rank }) => String(rank)))}::int[]`;
  await tx
    .update(entrants)
    .set({
      place: sql`(${ranks})[array_position(${textArray(placed.map(({ playerId }) => playerId))}, ${entrants.playerId})]`,
    })
    .where(eq(entrants.tournamentId, id));
  await tx
    .update(tournaments)
    .set({ dueAt: null, endedAt: endedAt ?? Math.max(createdAt, latestEnd(games)) })
    .where(eq(tournaments.id, id));
}
