import { and, eq, isNotNull, or, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { departures, games, isVoidable, moderationLog } from "../../db/schema.js";
import { DAY } from "../club.js";
import { playedBy } from "../games/record.js";
import { fingerprintOf } from "../players/departures.js";

/** How long moderators can still void all of a deleted player's games. docs/privacy.md and the privacy sentences state it. */
export const VOIDABLE_DAYS = 30;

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
