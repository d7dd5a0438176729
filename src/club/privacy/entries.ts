import { desc, eq, inArray, or, type SQL, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { entrants, tournaments } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { FORMATS } from "../../pairing/formats.js";
import { awaitedAtRollCall } from "../../pairing/plan.js";
import { type Club, SECOND } from "../club.js";
import { changeTournament, saveTournament } from "../tournaments/change.js";
import { setStatus, unfinishedTournamentsOf, withdraw } from "../tournaments/entries.js";
import { UNFINISHED } from "../tournaments/record.js";

// What deleting a person's data does to tournaments.

/** Somebody may have been in hundreds, and Discord limits edits to old messages. */
const BETWEEN_REDRAWS = 10 * SECOND;

/** The tournaments that a person organised or entered. */
export function concerning(db: Db, playerId: string): SQL | undefined {
  const entered = db
    .select({ id: entrants.tournamentId })
    .from(entrants)
    .where(eq(entrants.playerId, playerId));
  return or(eq(tournaments.organiserId, playerId), inArray(tournaments.id, entered));
}

export async function leaveTournaments(club: Club, playerId: string): Promise<void> {
  for (const id of await unfinishedTournamentsOf(club.db, playerId)) {
    if ((await withdraw(club, id, playerId)).ok) continue;
    // In a roll call the games are over, so a result stands. But nobody need wait for an answer that cannot come.
    await changeTournament(club, id, async (tx, tournament, now) => {
      if (tournament.closed && awaitedAtRollCall(FORMATS[tournament.format], tournament).includes(playerId))
        await setStatus(tx, id, [playerId], "withdrawn", now);
      return succeed(tournament.closed ? { dueAt: now } : {});
    });
  }
}

/**
 * Has every message that may name the person drawn again: unfinished tournaments' at once, and then the others,
 * newest first. The caller has locked them, and takes the name away in the same transaction.
 */
export async function redrawTournamentsOf(club: Club, tx: Db, playerId: string): Promise<void> {
  const { id, serverId, createdAt } = tournaments;
  const rows = await tx
    .select({ id, serverId, unfinished: sql<boolean>`${UNFINISHED}` })
    .from(tournaments)
    .where(concerning(tx, playerId))
    .orderBy(desc(createdAt));
  let past = 0;
  for (const row of rows)
    await saveTournament(club, tx, row, {
      showAt: club.now() + (row.unfinished ? 0 : past++ * BETWEEN_REDRAWS),
    });
}
