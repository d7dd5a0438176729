// Gives tournaments the time back that an outage took. pairing/outages.ts has the rules.

import { and, eq, inArray, isNull, type SQL, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { entrants, games, tournaments } from "../../db/schema.js";
import { isCorrespondence } from "../../pairing/clock.js";
import { FORMATS, formatHas } from "../../pairing/formats.js";
import {
  endOfWait,
  LEAVE_AFTER,
  recessLeft,
  resumesAt,
  type Stop,
  timeBetween,
  withOutage,
} from "../../pairing/outages.js";
import { cutOffAt } from "../../pairing/plan.js";
import { answersToRecall } from "../../pairing/presence.js";
import { type Club, inTransaction, MINUTE } from "../club.js";
import type { Outage } from "../games/events.js";
import { changeGames } from "../games/writer.js";
import { lockRows } from "../locks.js";
import { idsOf } from "../queries.js";
import { saveTournament } from "./change.js";
import { notify } from "./notices.js";
import { lockTournament, type TournamentRow, UNFINISHED } from "./record.js";

/** Players are not told of a time that has moved by less than this. */
const WORTH_TELLING = MINUTE;

/** Once everybody is back from a long outage, play goes on this much later. */
const WARNING = MINUTE;

type Timing = Pick<TournamentRow, "outages" | "endsAt" | "rollCallEndsAt">;

export async function giveTimeBack(club: Club, outage: Outage): Promise<void> {
  const { db } = club;
  const affected = and(UNFINISHED, outage.affects(tournaments));
  const ids = db.select({ id: tournaments.id }).from(tournaments).where(affected);
  await lockRows(db, games, and(inArray(games.tournamentId, ids), isNull(games.endedAt)));
  const rows = await db
    .select()
    .from(tournaments)
    .where(affected)
    .orderBy(tournaments.id)
    .for("no key update");
  for (const row of rows) {
    // Before the start, only the latest outage matters, and the tournament's next step deals with it.
    const change =
      row.state === "open"
        ? { outages: withOutage(row.outages, outage, false).slice(-1) }
        : await stopFor(club, row, outage);
    await db.update(tournaments).set(change).where(eq(tournaments.id, row.id));
  }
}

/** The stored times of a running tournament, once these are its outages. */
function retimed(row: TournamentRow, outages: readonly Stop[]): Timing {
  const from = row.startedAt ?? row.createdAt;
  const moved = (at: number | null): number | null =>
    at && endOfWait(outages, from, timeBetween(row.outages, from, at));
  return { outages, endsAt: moved(row.endsAt), rollCallEndsAt: moved(row.rollCallEndsAt) };
}

async function stopFor(club: Club, row: TournamentRow, outage: Outage): Promise<Partial<TournamentRow>> {
  const [since, until] = [Math.max(outage.since, row.startedAt ?? 0), outage.until];
  if (since >= until || since >= (row.rollCallEndsAt ?? cutOffAt(FORMATS[row.format], row)))
    return { dueAt: until };
  const timing = retimed(row, withOutage(row.outages, { since, until }, !isCorrespondence(row)));
  const recess = recessLeft(timing.outages, until);
  await holdGames(club, row, timing, recess - recessLeft(row.outages, since));
  const isNews = recess > 0 && resumesAt(timing.outages) - resumesAt(row.outages) >= WORTH_TELLING;
  if (isNews) await tellPlayers(club, row);
  const stop = timing.outages.at(-1) as Stop;
  if (!isNews || row.rollCallEndsAt !== null || stop.until - stop.since <= LEAVE_AFTER)
    return { ...timing, dueAt: until };
  const running = await club.db
    .select({ id: games.id, moves: games.moves })
    .from(games)
    .where(runningIn(row));
  const moves = Object.fromEntries(running.map((game) => [game.id, game.moves.length]));
  return { ...timing, outages: timing.outages.with(-1, { ...stop, moves }), recalledAt: until, dueAt: until };
}

/** Ends the recess after a long outage early if everybody is back. The clocks lose only the recess that is cut. */
export function endRecallEarly(club: Club, id: string): Promise<void> {
  return inTransaction(club, async (club, tx) => {
    await lockRows(tx, games, runningIn({ id }));
    const tournament = await lockTournament(tx, id);
    if (!tournament || tournament.recalledAt === null) return;
    const now = club.now();
    const cut = resumesAt(tournament.outages) - (now + WARNING);
    const { asked, awayIds } = answersToRecall(tournament);
    if (cut <= 0 || asked === 0 || awayIds.length > 0) return;
    const timing = retimed(
      tournament,
      tournament.outages.map((stop) => ({ ...stop, resumesAt: Math.min(stop.resumesAt, now + WARNING) })),
    );
    await moveDeadlines(club, tournament, -cut);
    await saveTournament(club, tournament, { ...timing, recalledAt: null, dueAt: now, showAt: now });
    await tellPlayers(club, tournament);
  });
}

function runningIn({ id }: Pick<TournamentRow, "id">): SQL | undefined {
  return and(eq(games.tournamentId, id), isNull(games.endedAt));
}

/** The clocks have had the outage back, but not the recess. A league's boards also show its end date. */
async function holdGames(club: Club, row: TournamentRow, { endsAt }: Timing, ms: number): Promise<void> {
  const showsNewEnd =
    formatHas(row.format, "adjudicates") && (endsAt ?? 0) - (row.endsAt ?? 0) >= WORTH_TELLING;
  if (ms > 0 || showsNewEnd) await moveDeadlines(club, row, ms);
}

async function moveDeadlines({ db, now }: Club, row: TournamentRow, ms: number): Promise<void> {
  await changeGames(db, runningIn(row), {
    deadline: sql`${games.deadline} + ${ms}::int * interval '1 millisecond'`,
    showAt: now(),
  });
}

/** The router drops the notices of those who have no game to come back to, or no roll call to answer. */
async function tellPlayers(club: Club, site: TournamentRow): Promise<void> {
  const { playerId, tournamentId } = entrants;
  const players = await club.db.select({ id: playerId }).from(entrants).where(eq(tournamentId, site.id));
  await notify(club, site, site.rollCallEndsAt === null ? "recess" : "roll-call", idsOf(players));
}

/** An outage that lies ahead was only the system clock running wrong, and must not hold play up until then. */
export function withoutFutureOutages(row: TournamentRow, now: number): Partial<TournamentRow> {
  const past = row.outages.filter(({ until }) => until <= now + MINUTE);
  return past.length === row.outages.length ? {} : { ...retimed(row, past), recalledAt: null };
}

/** A tournament notices an outage only by a gap in the heartbeat, which must therefore go on while one is running. */
export async function isAnyRunning(db: Db): Promise<boolean> {
  const running = and(sql`${tournaments.dueAt} is not null`, eq(tournaments.state, "running"));
  return (await db.select({ id: tournaments.id }).from(tournaments).where(running).limit(1)).length > 0;
}
