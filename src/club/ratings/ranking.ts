import { and, eq, inArray, lte, not, type SQL, sql } from "drizzle-orm";
import { type Db, transact } from "../../db/database.js";
import { seasons, standings } from "../../db/schema.js";
import { isProvisional } from "../../rating/glicko.js";
import type { Club } from "../club.js";
import { type Ladder, onLadder } from "../ladders.js";
import { agedTo, keyOf, loadStandings, ratingAt, type Standing, saveStandings } from "./standings.js";

// What changes a standing's place on its ladder, other than a result: time, a bar, and a recomputation.

const AGED_AT_ONCE = 100;

export const IN_FINISHED_SEASON: SQL = sql`exists (select from ${seasons}
  where (${seasons.pool}, ${seasons.period}) = (${standings.pool}, ${standings.period}))`;

/** In a finished season time stops at its end, and nobody leaves the table or returns to it. */
async function saveAged(tx: Db, changed: readonly Standing[], now: number): Promise<void> {
  if (changed.length === 0) return;
  const pools = [...new Set(changed.map(({ pool }) => pool))];
  const finished = await tx.select().from(seasons).where(inArray(seasons.pool, pools));
  const aged = changed.map((standing) => {
    const season = finished.find(({ pool, period }) => pool === standing.pool && period === standing.period);
    if (!season) return agedTo(standing, now);
    const established = season.ranksEverybody
      ? !isProvisional(ratingAt(standing, season.endedAt))
      : standing.established;
    return { ...standing, established, ageAt: null };
  });
  await saveStandings(tx, aged);
}

/** Ages some of the standings that are due. Safe to run twice at once. */
export function ageStandings({ db, now }: Club): Promise<void> {
  return transact(db, async (tx) => {
    const due = await tx
      .select()
      .from(standings)
      .where(lte(standings.ageAt, now()))
      .orderBy(standings.ageAt)
      .limit(AGED_AT_ONCE)
      .for("no key update", { skipLocked: true });
    await saveAged(tx, due, now());
  });
}

/** Ages all that is due on one ladder, as before its season ends. The caller has locked the server. */
export async function ageLadder(tx: Db, ladder: Ladder, now: number): Promise<void> {
  const due = await tx
    .select()
    .from(standings)
    .where(and(onLadder(standings, ladder), lte(standings.ageAt, now)))
    .orderBy(standings.playerId)
    .for("no key update");
  await saveAged(tx, due, now);
}

/** Overwrites only standings that exist, so that a deleted player does not come back. */
export async function rewriteStandings(tx: Db, changed: readonly Standing[], now: number): Promise<void> {
  if (changed.length === 0) return;
  const byKey = new Map(changed.map((standing) => [keyOf(standing), standing]));
  const rewritten = (await loadStandings(tx, changed)).map((old) => {
    const { listed, idle, barred } = old;
    return { ...(byKey.get(keyOf(old)) as Standing), listed, idle, barred };
  });
  await saveAged(tx, rewritten, now);
}

/** Takes people off a server's open ladders, or puts them back. The caller has locked the server. */
export async function markBarred(
  tx: Db,
  serverId: string,
  userIds: string[],
  { barred }: { barred: boolean },
): Promise<void> {
  await tx
    .update(standings)
    .set({ barred })
    .where(and(inArray(standings.playerId, userIds), eq(standings.pool, serverId), not(IN_FINISHED_SEASON)));
}
