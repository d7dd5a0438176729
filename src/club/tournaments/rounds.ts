import { and, eq, inArray, sql } from "drizzle-orm";
import { type Db, textArray, transact } from "../../db/database.js";
import { byes, entrants, standings, tournaments } from "../../db/schema.js";
import type { Pairing } from "../../pairing/format.js";
import { FORMATS } from "../../pairing/formats.js";
import { NEW_RATING } from "../../rating/glicko.js";
import { type Club, SECOND } from "../club.js";
import { stakesFor } from "../games/stakes.js";
import { newGameRow } from "../games/start.js";
import { termsOf } from "../games/terms.js";
import { TIME_TO_ARRIVE } from "../games/turns.js";
import { insertGames } from "../games/writer.js";
import { touchLobbies } from "../lobby/touch.js";
import { postAt } from "../posts.js";
import { onLadder, seasonPeriod } from "../ratings/ladders.js";
import { settingsOf } from "../servers/servers.js";
import { loadTournament, lockTournament, type Tournament, type TournamentRow } from "./record.js";

/** Spreads a round's boards out, so that posting them stays clear of a channel's rate limit. */
const BETWEEN_BOARDS = 1.2 * SECOND;

type TournamentChange = Partial<TournamentRow>;

/** Does whatever is next: the start, return games, a new round or the finish. Idempotent. */
export async function advanceTournament(club: Club, id: string): Promise<void> {
  await transact(club.db, async (tx) => {
    const tournament = await lockTournament(tx, id);
    const now = club.now();
    if (!tournament || tournament.dueAt === null || tournament.dueAt > now) return;
    const change = await nextStep(tx, tournament, now);
    // Results come in bursts, and one edit can show them all.
    const redrawAt = tournament.redrawAt ?? now + 2 * SECOND;
    await tx
      .update(tournaments)
      // Reset `canPost` at each step, in case a lost permission has been restored.
      .set({ dueAt: null, canPost: true, ...change, version: tournament.version + 1, redrawAt })
      .where(eq(tournaments.id, id));
    await touchLobbies(tx, tournament.serverId);
  });
}

export function startsByItself(tournament: Tournament): boolean {
  return tournament.state === "open" && tournament.startsAt !== null && tournament.entrants.length >= 2;
}

async function nextStep(tx: Db, tournament: Tournament, now: number): Promise<TournamentChange> {
  if (startsByItself(tournament)) return beginTournament(tx, tournament, now);
  if (tournament.state === "open") return { state: "cancelled" };
  if (tournament.state !== "running") return {};
  await withdrawNoShows(tx, tournament);
  if (tournament.twice) await startReturnGames(tx, await reloaded(tx, tournament), now);
  const current = await reloaded(tx, tournament);
  return current.games.some(({ endReason }) => endReason === null) ? {} : nextRound(tx, current, now);
}

async function reloaded(tx: Db, { id }: Tournament): Promise<Tournament> {
  return (await loadTournament(tx, id)) as Tournament;
}

/** Orders the entrants by rating, and pairs the first round. */
export async function beginTournament(
  tx: Db,
  tournament: Tournament,
  now: number,
): Promise<TournamentChange> {
  const { id, serverId, format } = tournament;
  const ids = tournament.entrants.map(({ playerId }) => playerId);
  const ladder = { pool: serverId ?? "", period: seasonPeriod((await settingsOf(tx, serverId)).season) };
  const rated = await tx
    .select()
    .from(standings)
    .where(and(onLadder(standings, ladder), inArray(standings.playerId, ids)));
  const ratingOf = (playerId: string): number =>
    rated.find((row) => row.playerId === playerId)?.score ?? NEW_RATING.rating;
  const seeded = ids.toSorted((a, b) => ratingOf(b) - ratingOf(a));
  await tx
    .update(entrants)
    .set({ seed: sql`array_position(${textArray(seeded)}, ${entrants.playerId}) - 1` })
    .where(eq(entrants.tournamentId, id));
  const rounds = FORMATS[format].rounds(ids.length, tournament.rounds);
  const first = await nextRound(tx, { ...(await reloaded(tx, tournament)), rounds }, now);
  return { state: "running", rounds, dueAt: null, ...first };
}

async function nextRound(tx: Db, tournament: Tournament, now: number): Promise<TournamentChange> {
  const round = tournament.round + 1;
  const seeding = tournament.entrants.map(({ playerId }) => playerId);
  const active = tournament.table.filter(({ withdrawn }) => !withdrawn);
  const goesOn = round <= (tournament.rounds ?? 0) && active.length >= 2;
  const paired = goesOn ? FORMATS[tournament.format].pair({ round, seeding, active }) : null;
  if (!paired) return { state: "finished" };
  await giveByes(tx, { ...tournament, round }, paired.byeIds, tournament.twice ? 2 : 1);
  await startGames(tx, { ...tournament, round }, paired.pairings, now);
  return { round, dueAt: paired.pairings.length === 0 ? now : null };
}

/** Otherwise every later round would also have to wait for them to run out of time. */
async function withdrawNoShows(tx: Db, { id, games: played, round }: Tournament): Promise<void> {
  const absent = played
    .filter((game) => game.round === round && game.endReason === "forfeit")
    .map(({ outcome, firstId, secondId }) => (outcome === "first" ? secondId : firstId));
  if (absent.length === 0) return;
  await tx
    .update(entrants)
    .set({ withdrawn: true })
    .where(and(eq(entrants.tournamentId, id), inArray(entrants.playerId, absent)));
}

async function startReturnGames(tx: Db, tournament: Tournament, now: number): Promise<void> {
  const round = tournament.games.filter((game) => game.round === tournament.round);
  const isPresent = (id: string): boolean =>
    tournament.entrants.some(({ playerId, withdrawn }) => playerId === id && !withdrawn);
  const awaitingReturn = round.filter(
    ({ endReason, secondId }) => endReason !== null && !round.some(({ firstId }) => firstId === secondId),
  );
  const playable = awaitingReturn.filter(
    ({ firstId, secondId }) => isPresent(firstId) && isPresent(secondId),
  );
  const unplayableIds = awaitingReturn
    .filter((game) => !playable.includes(game))
    .flatMap(({ firstId, secondId }) => [firstId, secondId]);
  await giveByes(tx, tournament, unplayableIds.filter(isPresent), 1);
  const exchanged = playable.map(({ firstId, secondId }) => ({ firstId: secondId, secondId: firstId }));
  await startGames(tx, tournament, exchanged, now);
}

async function giveByes(
  tx: Db,
  { id, round, format }: Tournament,
  playerIds: readonly string[],
  gamesReplaced: number,
): Promise<void> {
  if (playerIds.length === 0) return;
  const points = FORMATS[format].points.bye * gamesReplaced;
  const rows = playerIds.map((playerId) => ({ tournamentId: id, round, playerId, points }));
  await tx.insert(byes).values(rows).onConflictDoNothing();
}

async function startGames(
  tx: Db,
  tournament: Tournament,
  pairings: readonly Pairing[],
  now: number,
): Promise<void> {
  const { id, round, threaded } = tournament;
  if (pairings.length === 0) return;
  const pairs = pairings.map(({ firstId, secondId }) => [firstId, secondId] as const);
  const rows = (await stakesFor(tx, tournament, pairs, now)).map((stakes, board) => {
    const redrawAt = now + board * BETWEEN_BOARDS;
    const post = { ...postAt(tournament), canPost: true, needsThread: threaded, redrawAt };
    const game = { ...post, ...termsOf(tournament), ...(pairings[board] as Pairing), stakes };
    return newGameRow({ ...game, tournamentId: id, round }, now, redrawAt + TIME_TO_ARRIVE);
  });
  await insertGames(tx, rows);
}
