import { and, eq, inArray, ne, type SQL } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { entrants, tournaments } from "../../db/schema.js";
import { newId } from "../club.js";
import { lockRows } from "../locks.js";
import { touchMessages } from "../messages/messages.js";
import { subjectOf } from "../subjects.js";
import { enteredBy, UNFINISHED } from "./record.js";

// What a moderator's action does to tournaments.

async function makeDue(tx: Db, where: SQL | undefined, dueAt: number, revision?: string): Promise<void> {
  await lockRows(tx, tournaments, where);
  await tx.update(tournaments).set({ dueAt, revision }).where(where);
}

/** Makes a barred player's rated tournaments due, so that their next step takes the player out. */
export async function followBar(tx: Db, serverId: string, playerId: string, now: number): Promise<void> {
  const rated = and(eq(tournaments.serverId, serverId), UNFINISHED, tournaments.rated);
  await makeDue(tx, and(rated, enteredBy(tx, playerId)), now);
}

/** Updates tournaments that had games voided. A player whose games were all voided is removed, even afterwards. */
export async function followVoid(tx: Db, ids: string[], playerIds: string[], now: number): Promise<void> {
  if (ids.length === 0) return;
  await makeDue(tx, inArray(tournaments.id, ids), now, newId());
  for (const id of new Set(ids)) await touchMessages(tx, subjectOf("tournament", id), now);
  const theirs = and(inArray(entrants.tournamentId, ids), inArray(entrants.playerId, playerIds));
  await tx
    .update(entrants)
    .set({ status: "removed", statusAt: now })
    .where(and(theirs, ne(entrants.status, "removed")));
}
