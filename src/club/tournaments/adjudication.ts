import { and, eq, exists, isNotNull, isNull, lte, or, sql } from "drizzle-orm";
import { bars, games, tournaments } from "../../db/schema.js";
import { STORE, seedsIn } from "../../kalah/board.js";
import { succeed } from "../../kalah/result.js";
import { bothHaveMoved, lastMoveBy, SIDES, type Side, seatOf } from "../../kalah/sides.js";
import { FORMATS, formatHas } from "../../pairing/formats.js";
import { resumesAt } from "../../pairing/outages.js";
import { cutOffAt } from "../../pairing/plan.js";
import { recallOf } from "../../pairing/presence.js";
import { isRunning } from "../../pairing/progress.js";
import type { Club } from "../club.js";
import { changeGame } from "../games/change.js";
import { hadFairChance } from "../games/event-end.js";
import { type GameRecord, loadGame, playerOn, sideOnTurn } from "../games/record.js";
import { lossFor, withEnding } from "../games/turns.js";
import type { GameChange } from "../games/writer.js";
import { noteAnswers } from "./entries.js";
import { endRecallEarly } from "./outages.js";
import { loadTournament, type Tournament } from "./record.js";

/** The lead in the stores that wins a game which its tournament cannot wait for. */
export const WINNING_LEAD = 5;

function unbegun(record: GameRecord, now: number): GameChange {
  const side = sideOnTurn(record);
  return side && formatHas(record.format, "adjudicates") && hadFairChance(record, now)
    ? lossFor(record, side, "time", now)
    : withEnding("unbegun", null, now);
}

/** If unfinished games did not count, whoever was losing one could save it by moving slowly. */
function adjudicated(record: GameRecord, now: number): GameChange {
  const { game, stakes } = record;
  if (!bothHaveMoved(game)) return unbegun(record, now);
  const storeOf = (side: Side): number => seedsIn(game.position.pits, STORE[seatOf(game, side)]);
  const lead = storeOf("first") - storeOf("second");
  const outcome = Math.abs(lead) < WINNING_LEAD ? "draw" : lead > 0 ? "first" : "second";
  return {
    ...withEnding("adjudicated", outcome, now),
    stakes: stakes === "rated" ? "casual" : stakes,
  };
}

/**
 * Ends the games that a tournament will not wait for: those of a barred player, all of a league's at its end date,
 * those with no move at an arena's end and the rest after its overtime, and those of players who have not come back
 * after a long outage.
 */
export async function endLeftoverGames(club: Club, id: string, at: number): Promise<void> {
  await endAbandonedGames(club, id, at);
  const theirs = and(
    eq(bars.serverId, games.serverId),
    sql`${bars.userId} in (${games.firstId}, ${games.secondId})`,
  );
  const barred = and(tournaments.rated, exists(club.db.select().from(bars).where(theirs)));
  const { format, endsAt, outages } = tournaments;
  const leftover = await club.db
    .select({
      gameId: games.id,
      isBarred: sql<boolean>`${barred}`,
      moves: games.moves,
      format,
      endsAt,
      outages,
    })
    .from(games)
    .innerJoin(tournaments, eq(tournaments.id, games.tournamentId))
    .where(
      and(
        eq(games.tournamentId, id),
        eq(tournaments.state, "running"),
        isNull(games.endedAt),
        or(barred, lte(endsAt, at)),
      ),
    );
  for (const { gameId, isBarred, moves, ...tournament } of leftover) {
    const mayGoOn = !isBarred && at < cutOffAt(FORMATS[tournament.format], tournament);
    if (mayGoOn && moves !== "") continue;
    await changeGame(club, gameId, (record, now) => {
      if (record.endedAt !== null || (mayGoOn && record.moves !== "")) return succeed(null);
      return succeed({
        ...(isBarred ? withEnding("moderator", null, now) : adjudicated(record, now)),
        showAt: now,
      });
    });
  }
}

/** On the clock, whoever happened to be on turn would lose a rated game. */
async function endAbandonedGames(club: Club, id: string, at: number): Promise<void> {
  const recalling = and(
    eq(tournaments.id, id),
    eq(tournaments.state, "running"),
    isNotNull(tournaments.recalledAt),
  );
  const [row] = await club.db.select({ outages: tournaments.outages }).from(tournaments).where(recalling);
  if (!row) return;
  await countMovesAsAnswers(club, id, row.outages.findLast(({ moves }) => moves)?.moves ?? {});
  if (at < resumesAt(row.outages)) return endRecallEarly(club, id);
  const tournament = (await loadTournament(club.db, id)) as Tournament;
  const { awayIds, deserted } = recallOf(tournament, at);
  for (const { id: gameId, firstId, secondId } of tournament.games.filter(isRunning)) {
    if (!deserted && !awayIds.includes(firstId) && !awayIds.includes(secondId)) continue;
    await changeGame(club, gameId, (record, now) =>
      succeed(record.endedAt === null ? { ...adjudicated(record, now), showAt: now } : null),
    );
  }
}

/** Somebody who has gone on with their game is back, even if they have not pressed the button that says so. */
async function countMovesAsAnswers(
  club: Club,
  id: string,
  movesBefore: Readonly<Record<string, number>>,
): Promise<void> {
  const records = await Promise.all(Object.keys(movesBefore).map((gameId) => loadGame(club.db, gameId)));
  const moverIds = records.flatMap((record) =>
    SIDES.flatMap((side) => {
      const hasMoved = record && (lastMoveBy(record.game, side) ?? -1) >= (movesBefore[record.id] ?? 0);
      return (hasMoved && playerOn(record, side)) || [];
    }),
  );
  await noteAnswers(club, id, moverIds);
}
