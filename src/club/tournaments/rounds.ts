import { and, eq, inArray, isNull, sql } from "drizzle-orm";
import { textArray } from "../../db/database.js";
import { byes, entrants, games, notices } from "../../db/schema.js";
import type { Position } from "../../kalah/board.js";
import type { Changes } from "../../pairing/format.js";
import { FORMATS } from "../../pairing/formats.js";
import { isInRecess } from "../../pairing/outages.js";
import { awaitedAtRollCall, newlyCoolingDown, planStep } from "../../pairing/plan.js";
import type { Pairing } from "../../pairing/progress.js";
import { NEW_RATING } from "../../rating/glicko.js";
import { type Club, SECOND } from "../club.js";
import { leagueReminder } from "../games/alerts.js";
import { drawDeal } from "../games/deals.js";
import { stakesFor } from "../games/stakes.js";
import { startGames } from "../games/start.js";
import { type Terms, termsOf } from "../games/terms.js";
import { seasonPeriod } from "../ladders.js";
import { queueNotices } from "../notifications/outbox.js";
import { loadStandings } from "../ratings/standings.js";
import { settingsOf } from "../servers/servers.js";
import { subjectOf } from "../subjects.js";
import { busyElsewhere } from "./busy.js";
import { setStatus } from "./entries.js";
import { notify, recheckNotices, rollCallEnd } from "./notices.js";
import type { TournamentRow } from "./record.js";
import { postOf, type Tournament, type TournamentChange, tournamentOf } from "./record.js";
import { isRoundRest, restsIn } from "./rests.js";

// Stores what the rules in pairing/ decide.

/** Spreads a round's boards out, so that posting them stays clear of a channel's rate limit. */
const BETWEEN_POSTS = 1.25 * SECOND;

/**
 * Two things that a tournament may wait for do not make it due: the move that shows a player to be back after a long
 * outage, and a busy entrant's other game losing its board, which frees them.
 */
const BETWEEN_HEAD_COUNTS = 30 * SECOND;

/** Orders the entrants by rating, and starts the first games. The caller has locked the tournament, and saves the change. */
export async function beginTournament(club: Club, tournament: Tournament): Promise<TournamentChange> {
  const [tx, now] = [club.db, club.now()];
  const { id, serverId, format, lengthMs } = tournament;
  const ids = tournament.entrants.map(({ playerId }) => playerId);
  const ladder = { pool: serverId ?? "", period: seasonPeriod((await settingsOf(tx, serverId)).season) };
  const keys = ids.map((playerId) => ({ ...ladder, playerId }));
  const rated = await loadStandings(tx, keys);
  const ratingOf = (playerId: string): number =>
    rated.find((row) => row.playerId === playerId)?.score ?? NEW_RATING.rating;
  const seeded = tournament.entrants.toSorted((a, b) => ratingOf(b.playerId) - ratingOf(a.playerId));
  await tx
    .update(entrants)
    .set({
      seed: sql`array_position(${textArray(seeded.map(({ playerId }) => playerId))}, ${entrants.playerId}) - 1`,
    })
    .where(and(eq(entrants.tournamentId, id), inArray(entrants.playerId, ids)));
  const begun = {
    state: "running",
    rounds: FORMATS[format].rounds(ids.length, tournament.rounds),
    startedAt: now,
    outages: [],
    endsAt: lengthMs && now + lengthMs,
  } as const;
  const running = tournamentOf({ ...tournament, ...begun }, { ...tournament, entrants: seeded });
  return { ...begun, ...(await takeStep(club, running)) };
}

/** The next thing that a running tournament does: games, a break, the roll call or the finish. */
export async function takeStep(club: Club, tournament: Tournament): Promise<TournamentChange> {
  const [tx, now] = [club.db, club.now()];
  const { id } = tournament;
  const format = FORMATS[tournament.format];
  const busyIds = await busyElsewhere(club, tournament);
  const plan = planStep(format, await withTimeToAnswer(club, tournament), now, busyIds);
  const { absentIds, round = tournament.round, nextRoundAt = null, rollCallEndsAt = null } = plan;
  const recalledAt =
    !plan.over && rollCallEndsAt === null && isInRecess(tournament.outages, now)
      ? tournament.recalledAt
      : null;
  // Setting the status again records that a player has been told. An absent one is told when they come back.
  const coolingIds = newlyCoolingDown(format, tournament).filter((playerId) => !absentIds.includes(playerId));
  await setStatus(club, id, coolingIds, "playing");
  await notify(club, tournament, "cooldown", coolingIds);
  await setStatus(club, id, absentIds, "absent");
  await setStatus(club, id, plan.pausedIds ?? [], "paused");
  if (plan.byes?.length) await tx.insert(byes).values(plan.byes.map((bye) => ({ ...bye, tournamentId: id })));
  await startPairings(club, tournament, plan.pairings ?? []);
  await tellRests(club, tournament, plan);
  const reminders = format.remindsDaily ? absentIds.map((each) => leagueReminder(each, tournament)) : [];
  await queueNotices(tx, reminders, now);
  if (tournament.closed) await recheckNotices(club, id);
  // Finishing is followed by one more step, which records the places.
  if (plan.over)
    return { state: "finished", endedAt: now, dueAt: now, nextRoundAt, rollCallEndsAt, recalledAt };
  if (rollCallEndsAt === null) await notify(club, tournament, "absent", absentIds);
  else if (!tournament.closed) {
    const awaited = awaitedAtRollCall(format, { ...tournament, closed: true });
    const present = awaited.filter((playerId) => !absentIds.includes(playerId));
    await notify(club, tournament, "roll-call", present);
  }
  const countsHeads = recalledAt !== null || busyIds.length > 0;
  const dueAt = countsHeads ? Math.min(plan.dueAt, now + BETWEEN_HEAD_COUNTS) : plan.dueAt;
  return { round, dueAt, nextRoundAt, rollCallEndsAt, recalledAt };
}

/** Tells those whom this step leaves without a board, since nothing else would. */
async function tellRests(club: Club, tournament: Tournament, changes: Changes): Promise<void> {
  const { round = tournament.round, pairings = [], byes: granted = [] } = changes;
  const begins = round > tournament.round;
  // A round without games is over at once.
  if (tournament.rounds === null || (begins ? pairings : granted).length === 0) return;
  const after = { ...tournament, round, games: [...tournament.games, ...pairings], byes: granted };
  for (const { why, playerIds } of restsIn(after, round))
    if (isRoundRest(why) && (begins || why === "return")) await notify(club, tournament, why, playerIds);
}

/** The roll call does not run out while it has yet to be sent. */
async function withTimeToAnswer(club: Club, tournament: Tournament): Promise<Tournament> {
  const unsent = and(
    eq(notices.subject, subjectOf("tournament", tournament.id)),
    eq(notices.kind, "roll-call"),
    isNull(notices.sentAt),
  );
  const waits = tournament.closed && (await club.db.$count(notices, unsent)) > 0;
  return waits ? { ...tournament, rollCallEndsAt: rollCallEnd(tournament, club.now()) } : tournament;
}

async function startPairings(
  club: Club,
  tournament: Tournament,
  pairings: readonly Pairing[],
): Promise<void> {
  const { id, format, threaded } = tournament;
  if (pairings.length === 0) return;
  const pairs = pairings.map(({ firstId, secondId }) => [firstId, secondId] as const);
  const now = club.now();
  const terms = termsOfPairings(club, tournament, pairings);
  // A board is followed by its ping, except in a league. A thread has a rate limit of its own.
  const postsEach = threaded || FORMATS[format].remindsDaily ? 1 : 2;
  const rows = (await stakesFor(club.db, tournament, pairs, now)).map((stakes, board) => ({
    ...postOf(tournament),
    ...(terms[board] as Terms),
    ...(pairings[board] as Pairing),
    ...{ stakes, tournamentId: id, format, needsThread: threaded },
    showAt: now + board * postsEach * BETWEEN_POSTS,
  }));
  await startGames(club, ...rows);
}

/** Whether all the boards of a round share a deal. An arena and a league have no rounds. */
export function dealsByRound({ lengthMs }: Pick<TournamentRow, "lengthMs">): boolean {
  return lengthMs === null;
}

/**
 * The terms of each game that is about to start. A deal is drawn only now, so that nobody can prepare it, and
 * comes again only in a return game, or once every deal has been used.
 */
function termsOfPairings({ random }: Club, tournament: Tournament, pairings: readonly Pairing[]): Terms[] {
  const terms = termsOf(tournament);
  if (!terms.deal) return pairings.map(() => terms);
  const positionOf = (start: string): Position => games.startPosition.mapFromDriverValue(start) as Position;
  const starts = new Set(tournament.games.map(({ start }) => start));
  const used = [...starts].flatMap((start) => (start === null ? [] : positionOf(start)));
  const byRound = dealsByRound(tournament);
  const ofRound = byRound ? drawDeal(terms.rules, random, used) : null;
  return pairings.map((pairing) => {
    const isOutward = ({ firstId, secondId, round }: Pairing): boolean =>
      firstId === pairing.secondId && secondId === pairing.firstId && (!byRound || round === pairing.round);
    const outward = tournament.twice && tournament.games.find(isOutward)?.start;
    if (outward) return { ...terms, deal: "return", startPosition: positionOf(outward) };
    const drawn = ofRound ?? drawDeal(terms.rules, random, used);
    used.push(drawn);
    return { ...terms, startPosition: drawn };
  });
}
