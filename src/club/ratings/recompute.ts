import { and, eq, inArray, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { recordsetOf } from "../../db/recordset.js";
import { ratingChanges, standings } from "../../db/schema.js";
import type { RatingChange } from "../games/record.js";
import { type Ladder, onLadder } from "./ladders.js";
import { talliesOf } from "./rate-game.js";
import {
  columnFor,
  newStanding,
  ratingAt,
  type Standing,
  saveStandings,
  withRatedResult,
} from "./standings.js";

/**
 * Rates a ladder's games again from scratch, in order. Returns the resulting standings and rating changes.
 */
export function replayRatings(changes: readonly RatingChange[]): {
  standings: Map<string, Standing>;
  changes: RatingChange[];
} {
  const games = new Map<string, RatingChange[]>();
  for (const change of changes.toSorted((a, b) => a.id - b.id)) {
    games.set(change.gameId, [...(games.get(change.gameId) ?? []), change]);
  }
  const current = new Map<string, Standing>();
  const replayed: RatingChange[] = [];
  for (const pair of games.values()) {
    const before = pair.map(
      (change) => current.get(change.playerId) ?? newStanding(change, change.playerId, change.at),
    );
    for (const [index, change] of pair.entries()) {
      const own = before[index] as Standing;
      const after = withRatedResult(own, ratingAt(before[1 - index] as Standing, change.at), change);
      current.set(change.playerId, after);
      replayed.push({ ...change, before: own.score, after: after.score });
    }
  }
  return { standings: current, changes: replayed };
}

/** Leaves a server's ladders as if these games had never been rated. The caller has locked the server. */
export async function unrate(tx: Db, serverId: string, gameIds: string[]): Promise<void> {
  const deleted = await tx
    .delete(ratingChanges)
    .where(and(eq(ratingChanges.pool, serverId), inArray(ratingChanges.gameId, gameIds)))
    .returning();
  for (const period of new Set(deleted.map((change) => change.period)))
    await recompute(tx, { pool: serverId, period });

  for (const { playerId, result, at } of deleted) {
    const column = columnFor(result);
    const periods = talliesOf(serverId, at).map(({ period }) => period);
    await tx
      .update(standings)
      .set({ score: sql`${standings.score} - ${result}`, [column]: sql`${standings[column]} - 1` })
      .where(
        and(
          eq(standings.playerId, playerId),
          eq(standings.pool, serverId),
          inArray(standings.period, periods),
        ),
      );
  }
  const playerIds = [...new Set(deleted.map(({ playerId }) => playerId))];
  const unplayed = sql`${standings.won} + ${standings.drawn} + ${standings.lost} = 0`;
  await tx
    .delete(standings)
    .where(and(inArray(standings.playerId, playerIds), eq(standings.pool, serverId), unplayed));
}

const RERATED = recordsetOf({
  id: ratingChanges.id,
  before: ratingChanges.before,
  after: ratingChanges.after,
});

async function recompute(tx: Db, ladder: Ladder): Promise<void> {
  const recorded = await tx.select().from(ratingChanges).where(onLadder(ratingChanges, ladder));
  const replayed = replayRatings(recorded);
  const stored = await tx
    .select()
    .from(standings)
    .where(and(onLadder(standings, ladder), sql`${standings.listed}`));
  // Only stored standings are rewritten, so that a deleted player does not come back.
  const rewritten = stored.map(({ playerId, playedAt }) => ({
    ...(replayed.standings.get(playerId) ?? newStanding(ladder, playerId, playedAt)),
    listed: true,
  }));
  await saveStandings(tx, rewritten);
  await tx.execute(sql`update ${ratingChanges} set before = given.before, after = given.after
    from ${RERATED.table(RERATED.encode(replayed.changes))}
    where ${ratingChanges.id} = given.id and (${ratingChanges.before}, ${ratingChanges.after}) <> (given.before, given.after)`);
}
