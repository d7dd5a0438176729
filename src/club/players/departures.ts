import { createHash } from "node:crypto";
import { and, eq, isNotNull, or, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { departures, games, isVoidable, moderationLog } from "../../db/schema.js";
import { type Club, DAY } from "../club.js";
import { playedBy } from "../games/record.js";

// Deleting one's data moves one's games to an anonymous id. For a while, a hash of the Discord id leads to that
// id, or else a deletion would reset the pair cap and put a cheat's games out of a moderator's reach.

/** How long moderators can still void all of a deleted player's games. docs/privacy.md and the privacy sentences state it. */
export const VOIDABLE_DAYS = 30;

export type Departure = typeof departures.$inferSelect;

export function fingerprintOf(userId: string): string {
  return createHash("sha256").update(`kalah ${userId}`).digest("hex");
}

/**
 * Keeps the link if it is needed. The person's rows already have the anonymous id.
 * `cappedUntil` is when the last of their games stops counting towards a pair cap.
 */
export async function noteDeparture(
  tx: Db,
  { userId, anonymousId: id }: { userId: string; anonymousId: string },
  { now, cappedUntil }: { now: number; cappedUntil: number },
): Promise<void> {
  const ratedInServer = and(
    playedBy(id),
    isNotNull(games.serverId),
    or(isVoidable(games), sql`${games.stakes} = 'rated' and ${games.endedAt} is null`),
  );
  // A void that is under way may be of the games from before an earlier deletion.
  const beingVoided = and(eq(moderationLog.playerId, id), sql`${moderationLog.unfinished}`);
  const voidable =
    (await tx.$count(games, ratedInServer)) + (await tx.$count(moderationLog, beingVoided)) > 0;
  const forgetAt = voidable ? now + VOIDABLE_DAYS * DAY : cappedUntil;
  if (forgetAt <= now) return;
  await tx.insert(departures).values({ id, fingerprint: fingerprintOf(userId), forgetAt });
}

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
  await db.delete(departures).where(eq(departures.id, id));
}
