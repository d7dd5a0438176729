import { and, eq, inArray, ne } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { entrants, tournaments } from "../../db/schema.js";
import { lockRows } from "../locks.js";
import { touchMessages } from "../messages/messages.js";
import { subjectOf } from "../subjects.js";
import { UNFINISHED } from "./record.js";

// What a moderator's action does to tournaments.

/** Their next step takes the barred player out. */
export async function followBar(tx: Db, serverId: string, playerId: string, now: number): Promise<void> {
  const entered = tx
    .select({ id: entrants.tournamentId })
    .from(entrants)
    .where(eq(entrants.playerId, playerId));
  const affected = and(
    eq(tournaments.serverId, serverId),
    UNFINISHED,
    tournaments.rated,
    inArray(tournaments.id, entered),
  );
  await lockRows(tx, tournaments, affected);
  await tx.update(tournaments).set({ dueAt: now }).where(affected);
}

/** Games of these tournaments were voided. Somebody whose games all were is removed from them, even from finished ones. */
export async function followVoid(tx: Db, ids: string[], playerIds: string[], now: number): Promise<void> {
  if (ids.length === 0) return;
  await lockRows(tx, tournaments, inArray(tournaments.id, ids));
  await tx.update(tournaments).set({ dueAt: now }).where(inArray(tournaments.id, ids));
  for (const id of new Set(ids)) await touchMessages(tx, subjectOf("tournament", id), now);
  await tx
    .update(entrants)
    .set({ status: "removed", statusAt: now })
    .where(
      and(
        inArray(entrants.tournamentId, ids),
        inArray(entrants.playerId, playerIds),
        ne(entrants.status, "removed"),
      ),
    );
}
