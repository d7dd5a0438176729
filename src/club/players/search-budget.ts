import { and, eq, sql } from "drizzle-orm";
import { at } from "../../db/schema/columns.js";
import { players } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { type Club, MINUTE } from "../club.js";
import { type ClubResult, refuse } from "../refusal.js";

// A leaky bucket: a player may use two minutes of search in a burst, and regains one second every five.
const REPAYMENT_FACTOR = 5;
const MAX_OWED = 2 * MINUTE * REPAYMENT_FACTOR;

/** Charges the search time to the player, unless they have used up their budget. */
export async function spendSearch(club: Club, playerId: string, ms: number): Promise<ClubResult<null>> {
  const now = club.now();
  const owedUntil = sql`greatest(${players.searchRepaidAt}, ${at(now)})`;
  const charged = await club.db
    .update(players)
    .set({ searchRepaidAt: sql`${owedUntil} + ${ms * REPAYMENT_FACTOR}::int * interval '1 millisecond'` })
    .where(and(eq(players.id, playerId), sql`${owedUntil} <= ${at(now + MAX_OWED)}`))
    .returning({ id: players.id });
  return charged.length > 0 ? succeed(null) : refuse("search-budget", { until: now + MINUTE });
}
