import { and, eq, inArray, sql } from "drizzle-orm";
import { type Db, textArray } from "../../db/database.js";
import { byes, entrants, standings, tournamentNotices } from "../../db/schema.js";
import { FORMATS } from "../../pairing/formats.js";
import { awaitedAtRollCall, planStep } from "../../pairing/plan.js";
import type { Pairing } from "../../pairing/progress.js";
import { NEW_RATING } from "../../rating/glicko.js";
import { SECOND } from "../club.js";
import { stakesFor } from "../games/stakes.js";
import { newGameRow } from "../games/start.js";
import type { Terms } from "../games/terms.js";
import { insertGames } from "../games/writer.js";
import { onLadder, seasonPeriod } from "../ladders.js";
import { postAt } from "../posts.js";
import { settingsOf } from "../servers/servers.js";
import { setStatus } from "./entries.js";
import { notify } from "./notices.js";
import { type Tournament, type TournamentChange, tournamentOf } from "./record.js";
import { termsOfPairings } from "./starts.js";

// Stores what the rules in pairing/ decide.

/** Spreads a round's boards out, so that posting them stays clear of a channel's rate limit. */
const BETWEEN_BOARDS = 1.2 * SECOND;

/** Orders the entrants by rating, and starts the first games. The caller has locked the tournament, and saves the change. */
export async function beginTournament(
  tx: Db,
  tournament: Tournament,
  now: number,
  random: () => number,
): Promise<TournamentChange> {
  const { id, serverId, format, lengthMs } = tournament;
  const ids = tournament.entrants.map(({ playerId }) => playerId);
  const ladder = { pool: serverId ?? "", period: seasonPeriod((await settingsOf(tx, serverId)).season) };
  const rated = await tx
    .select()
    .from(standings)
    .where(and(onLadder(standings, ladder), inArray(standings.playerId, ids)));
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
    endsAt: lengthMs && now + lengthMs,
  } as const;
  const running = tournamentOf({ ...tournament, ...begun }, { ...tournament, entrants: seeded });
  return { ...begun, ...(await takeStep(tx, running, now, random)) };
}

/** The next thing that a running tournament does: games, a break, the roll call or the finish. */
export async function takeStep(
  tx: Db,
  tournament: Tournament,
  now: number,
  random: () => number,
): Promise<TournamentChange> {
  const { id } = tournament;
  const format = FORMATS[tournament.format];
  const plan = planStep(format, await withTimeToAnswer(tx, tournament, now), now);
  const {
    absentIds,
    round = tournament.round,
    dueAt = null,
    nextRoundAt = null,
    rollCallEndsAt = null,
  } = plan;
  await setStatus(tx, id, absentIds, "absent", now);
  if (plan.byes?.length) await tx.insert(byes).values(plan.byes.map((bye) => ({ ...bye, tournamentId: id })));
  await startGames(tx, tournament, plan.pairings ?? [], now, random);
  // Finishing is followed by one more step, which records the places.
  if (plan.over) return { state: "finished", endedAt: now, dueAt: now, nextRoundAt, rollCallEndsAt };
  if (rollCallEndsAt === null) await notify(tx, id, "absent", absentIds, now);
  else if (!tournament.closed) {
    const awaited = awaitedAtRollCall(format, { ...tournament, closed: true });
    await notify(
      tx,
      id,
      "roll-call",
      awaited.filter((playerId) => !absentIds.includes(playerId)),
      now,
    );
  }
  return { round, dueAt, nextRoundAt, rollCallEndsAt };
}

/** The roll call does not run out while it has yet to be sent. */
async function withTimeToAnswer(tx: Db, tournament: Tournament, now: number): Promise<Tournament> {
  const unsent = and(
    eq(tournamentNotices.tournamentId, tournament.id),
    eq(tournamentNotices.kind, "roll-call"),
  );
  const waits = tournament.closed && (await tx.$count(tournamentNotices, unsent)) > 0;
  return waits ? { ...tournament, rollCallEndsAt: now + tournament.noShowMs } : tournament;
}

async function startGames(
  tx: Db,
  tournament: Tournament,
  pairings: readonly Pairing[],
  now: number,
  random: () => number,
): Promise<void> {
  const { id, format, threaded } = tournament;
  if (pairings.length === 0) return;
  const pairs = pairings.map(({ firstId, secondId }) => [firstId, secondId] as const);
  const terms = await termsOfPairings(tx, tournament, pairings, random);
  const rows = (await stakesFor(tx, tournament, pairs, now)).map((stakes, board) => {
    const redrawAt = now + board * BETWEEN_BOARDS;
    const post = { ...postAt(tournament), canPost: true, needsThread: threaded, redrawAt };
    const game = { ...post, ...(terms[board] as Terms), ...(pairings[board] as Pairing), stakes };
    return newGameRow({ ...game, tournamentId: id, format }, now, redrawAt);
  });
  await insertGames(tx, rows);
}
