import { and, desc, eq, or, type SQL, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { tournaments } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { FORMATS } from "../../pairing/formats.js";
import { awaitedAtRollCall } from "../../pairing/plan.js";
import { type Club, newId, SECOND } from "../club.js";
import { changeTournament, saveTournament } from "../tournaments/change.js";
import { setStatus, withdraw } from "../tournaments/entries.js";
import { enteredBy, UNFINISHED } from "../tournaments/record.js";

// What deleting a person's data does to tournaments.

/** Redraws are spread out, as a person may have been in hundreds of tournaments, and Discord limits old edits. */
const BETWEEN_REDRAWS = 10 * SECOND;

/** The tournaments that a person organised or entered. */
export function concerning(db: Db, playerId: string): SQL | undefined {
  return or(eq(tournaments.organiserId, playerId), enteredBy(db, playerId));
}

export async function leaveTournaments(club: Club, playerId: string): Promise<void> {
  const unfinished = and(enteredBy(club.db, playerId), UNFINISHED);
  for (const { id } of await club.db.select({ id: tournaments.id }).from(tournaments).where(unfinished)) {
    if ((await withdraw(club, id, playerId)).ok) continue;
    // Nobody can withdraw during a roll call, so the results stand. But the others need not wait for this player.
    await changeTournament(club, id, async (club, tournament, now) => {
      if (tournament.closed && awaitedAtRollCall(FORMATS[tournament.format], tournament).includes(playerId))
        await setStatus(club, id, [playerId], "withdrawn");
      return succeed(tournament.closed ? { dueAt: now } : {});
    });
  }
}

/**
 * Has every message that may name the person drawn again: unfinished tournaments' at once, and then the others,
 * newest first. The caller has locked them, and takes the name away in the same transaction.
 */
export async function redrawTournamentsOf(club: Club, playerId: string): Promise<void> {
  const { id, serverId, createdAt } = tournaments;
  const rows = await club.db
    .select({ id, serverId, unfinished: sql<boolean>`${UNFINISHED}` })
    .from(tournaments)
    .where(concerning(club.db, playerId))
    .orderBy(desc(createdAt));
  let past = 0;
  for (const row of rows)
    await saveTournament(club, row, {
      revision: newId(),
      showAt: club.now() + (row.unfinished ? 0 : past++ * BETWEEN_REDRAWS),
    });
}
