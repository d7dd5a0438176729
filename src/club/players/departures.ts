import { eq, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { departures, players } from "../../db/schema.js";
import type { Club, ClubEvent } from "../club.js";
import { fingerprintOf } from "../fingerprint.js";

// Deleting one's data moves one's games to an anonymous id. For a while, a hash of the Discord id leads to that
// id, or else a deletion would reset the pair cap and the allowance, and put a cheat's games out of a moderator's reach.

export type Departure = typeof departures.$inferSelect;

export function departuresOf(db: Db, userId: string): Promise<Departure[]> {
  return db
    .select()
    .from(departures)
    .where(eq(departures.fingerprint, fingerprintOf(userId)))
    .orderBy(departures.forgetAt);
}

/** This id, which may itself be an anonymous one, and every anonymous id that is linked to the same person. */
export async function allIdsOf(db: Db, id: string): Promise<string[]> {
  const { fingerprint } = departures;
  const own = db.select({ fingerprint }).from(departures).where(eq(departures.id, id));
  const linked = await db
    .select({ id: departures.id })
    .from(departures)
    .where(eq(fingerprint, sql`coalesce(${own}, ${fingerprintOf(id)})`));
  return [...new Set([id, ...linked.map((departure) => departure.id)])];
}

export async function forgetDeparture({ db }: Club, id: string): Promise<void> {
  await db.update(players).set({ searchRepaidAt: null }).where(eq(players.id, id));
  await db.delete(departures).where(eq(departures.id, id));
}

/** Published after the person's rows have been moved to an anonymous id. */
export const personDeleted: ClubEvent<{ readonly userId: string }> = { name: "personDeleted" };
