import { and, eq, isNotNull, isNull, lte, or } from "drizzle-orm";
import { servers } from "../../db/schema.js";
import { SEARCH_AGAIN_AFTER } from "../challenges/candidates.js";
import type { ChallengeRow } from "../challenges/record.js";
import { type Club, MINUTE, SECOND } from "../club.js";
import { isSlow } from "../games/clock.js";

// What is done for an offer that nobody has taken.

const PING_ROLE_AFTER = MINUTE;
export const PING_COOL_DOWN = 30 * MINUTE;
const SEARCH_ANYWHERE_EVERY = 10 * SECOND;

/** Usually the later of two offers finds the earlier, so an offer soon stops looking by itself. */
export function nextSearchAt(row: ChallengeRow, { busy }: { busy: boolean }, now: number): number | null {
  if (busy) return now + SEARCH_AGAIN_AFTER;
  // A suitable offer's shard may have been down at the last search. Few offers wait here, so repeating is cheap.
  if (row.anywhereRating !== null && !isSlow(row)) return now + SEARCH_ANYWHERE_EVERY;
  const pingAt = row.createdAt + PING_ROLE_AFTER;
  return now < pingAt ? pingAt : null;
}

/** Runs `ping` with the server's role, if it has one and the offer has waited, at most once in each cool-down. */
export async function pingRoleOnce(
  club: Club,
  { serverId, canPost, createdAt }: ChallengeRow,
  ping: (roleId: string) => Promise<unknown>,
): Promise<void> {
  const now = club.now();
  if (serverId === null || !canPost || now < createdAt + PING_ROLE_AFTER) return;
  const here = eq(servers.id, serverId);
  const rested = or(isNull(servers.seekPingedAt), lte(servers.seekPingedAt, now - PING_COOL_DOWN));
  const [claimed] = await club.db
    .update(servers)
    .set({ seekPingedAt: now })
    .where(and(here, isNotNull(servers.seekRoleId), rested))
    .returning({ roleId: servers.seekRoleId });
  try {
    if (claimed?.roleId) await ping(claimed.roleId);
  } catch (error) {
    await club.db.update(servers).set({ seekPingedAt: null }).where(here);
    throw error;
  }
}
