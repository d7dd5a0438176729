import { and, eq, sql } from "drizzle-orm";
import { at } from "../../db/schema/columns.js";
import { players } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { type Club, MINUTE } from "../club.js";
import { type ClubResult, refuse } from "../refusal.js";

// A person may use two minutes of search at once, and earns back a second of it every five.
const REPAYMENT = 5;
const MAX_OWED = 2 * MINUTE * REPAYMENT;

/** Charges the search time to the player, unless they have used their share. */
export async function spendSearch(club: Club, playerId: string, ms: number): Promise<ClubResult<null>> {
  const now = club.now();
  const owedUntil = sql`greatest(${players.searchRepaidAt}, ${at(now)})`;
  const charged = await club.db
    .update(players)
    .set({ searchRepaidAt: sql`${owedUntil} + ${ms * REPAYMENT}::int * interval '1 millisecond'` })
    .where(and(eq(players.id, playerId), sql`${owedUntil} <= ${at(now + MAX_OWED)}`))
    .returning({ id: players.id });
  return charged.length > 0 ? succeed(null) : refuse("search-budget", { until: now + MINUTE });
}
