// Each person has one allowance for all that is costly. It is a leaky bucket: a cost moves `searchRepaidAt` later,
// and somebody who is too far in debt waits until time has repaid enough.

import { and, eq, type SQL, sql } from "drizzle-orm";
import { subquery } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { departures, players } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { type Club, MINUTE, SECOND } from "../club.js";
import { fingerprintOf } from "../fingerprint.js";
import { type ClubResult, refuse } from "../refusal.js";

export interface Cost {
  /** How long the host works for it, or what it is worth in such time. */
  readonly ms: number;
  /**
   * Set for work that play goes on without. It can use only half of the allowance, so that an evening against the
   * top level or at the study board leaves enough for everything else.
   */
  readonly optional?: boolean;
}

/** A person regains one second of work every five, and may use four minutes of it in a burst. */
const REPAYMENT_FACTOR = 5;
const MAX_OWED = 4 * MINUTE * REPAYMENT_FACTOR;

/** Selects from the anonymous records of a person's deletions. They keep the debt, or deleting would clear it. */
function ofDeletions(value: SQL, personId: string): SQL {
  return sql`(select ${value} from ${departures} d join ${players} p on p.id = d.id
    where d.fingerprint = ${fingerprintOf(personId)})`;
}

/**
 * Charges a cost to a person, unless they have used up their allowance. Somebody of whom nothing is stored is not
 * charged, so save the player first.
 */
export async function spend(club: Club, personId: string, { ms, optional }: Cost): Promise<ClubResult<null>> {
  const now = club.now();
  const maxOwed = optional ? MAX_OWED / 2 : MAX_OWED;
  const own = sql`(select p.id from ${players} p where p.id = ${personId})`;
  const isAccount = eq(players.id, sql`coalesce(${own}, ${ofDeletions(sql`max(p.id)`, personId)})`);
  const carried = ofDeletions(sql`max(p.search_repaid_at)`, personId);
  const owedUntil = sql`greatest(${players.searchRepaidAt}, ${carried}, ${at(now)})`;
  const charged = await club.db
    .update(players)
    .set({ searchRepaidAt: sql`${owedUntil} + ${ms * REPAYMENT_FACTOR}::int * interval '1 millisecond'` })
    .where(and(isAccount, sql`${owedUntil} <= ${at(now + maxOwed)}`))
    .returning({ id: players.id });
  if (charged.length > 0) return succeed(null);

  const [debt] = await club.db
    .select({ until: subquery(owedUntil).mapWith(players.searchRepaidAt) })
    .from(players)
    .where(isAccount);
  // Discord shows whole seconds, and must not show one that is too early.
  return debt
    ? refuse("allowance", { until: Math.ceil((debt.until - maxOwed) / SECOND) * SECOND })
    : succeed(null);
}
