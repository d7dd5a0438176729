import { isDeepStrictEqual } from "node:util";
import { sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import type { Db } from "../../db/database.js";
import { recordsetOf } from "../../db/recordset.js";
import { ratingChanges } from "../../db/schema.js";
import type { RatingChange } from "../games/record.js";
import { idsOf } from "../queries.js";
import { changesFrom, hasId, markStale, neighboursOf, oldestStale } from "./chains.js";
import { rewriteStandings } from "./ranking.js";
import { newStanding, ratingAt, type Standing, snapshotOf, withRatedResult } from "./standings.js";

// A player's rating changes on a ladder form a chain, and each holds the standing that it led to. Recomputing a
// stale change makes the next one of each affected player stale, until the end of a chain gives the standing.
// So the marks are the whole state of the work, and games may be rated or voided between any two steps.

/**
 * Rates a ladder's games again from scratch, in order. Returns the resulting standings and rating changes.
 */
export function replayRatings(changes: readonly RatingChange[]): {
  standings: Map<string, Standing>;
  changes: RatingChange[];
} {
  const current = new Map<string, Standing>();
  const replayed = byGame(changes).flatMap((pair) => rateAgain(pair, current));
  return { standings: current, changes: replayed };
}

/** Rates one game from the standings in `current`, and updates those. Returns its changes as they now are. */
function rateAgain(pair: readonly RatingChange[], current: Map<string, Standing>): RatingChange[] {
  const before = pair.map(
    (change) => current.get(change.playerId) ?? newStanding(change, change.playerId, change.at),
  );
  return pair.map((change, index) => {
    const own = before[index] as Standing;
    const after = withRatedResult(own, ratingAt(before[1 - index] as Standing, change.at), change);
    current.set(change.playerId, after);
    return { ...change, before: own.score, ...snapshotOf(after) };
  });
}

/** Each game's two changes, in the order in which the games were rated. */
function byGame(changes: readonly RatingChange[]): RatingChange[][] {
  const games = new Map<string, RatingChange[]>();
  for (const change of changes.toSorted((a, b) => a.id - b.id)) {
    games.set(change.gameId, [...(games.get(change.gameId) ?? []), change]);
  }
  return [...games.values()];
}

/**
 * Goes through a pool's next `games` games from its oldest stale change, and rates the affected ones again.
 * Returns whether any change is still stale. The caller has locked the server.
 */
export async function recomputeSome(tx: Db, pool: string, games: number, now: number): Promise<boolean> {
  const start = await oldestStale(tx, pool);
  if (!start) return false;
  const pairs = byGame(await changesFrom(tx, start, 2 * games));
  const affectedIds = new Set<string>();
  const affected = pairs.filter((pair) => {
    if (!pair.some(({ deviation, playerId }) => deviation === null || affectedIds.has(playerId)))
      return false;
    for (const { playerId } of pair) affectedIds.add(playerId);
    return true;
  });
  const latestFirst = affected.flat().reverse();
  const firsts = [...new Map(latestFirst.map((change) => [change.playerId, change])).values()];
  const earlier = await tx
    .select()
    .from(ratingChanges)
    .where(hasId(await neighboursOf(tx, firsts, "previous")));
  const current = new Map(earlier.map((change) => [change.playerId, standingAfter(change)]));

  const rerated: RatingChange[] = [];
  /** Each player's latest change, if what follows it can no longer be trusted. */
  const frontier = new Map<string, RatingChange>();
  for (const pair of affected) {
    for (const [index, change] of rateAgain(pair, current).entries()) {
      if (isDeepStrictEqual(change, pair[index]) && !frontier.has(change.playerId)) continue;
      rerated.push(change);
      frontier.set(change.playerId, change);
    }
  }
  await saveChanges(tx, rerated);

  const nextIds = await neighboursOf(tx, [...frontier.values()], "next");
  await markStale(tx, nextIds);
  const finished = [...frontier.keys()].filter((_, index) => nextIds[index] === null);
  await rewriteStandings(
    tx,
    finished.map((playerId) => current.get(playerId) as Standing),
    now,
  );
  return (await oldestStale(tx, pool)) !== undefined;
}

function standingAfter(change: RatingChange): Standing {
  const { playerId, at, after, deviation, volatility, won, drawn, lost, streak, bestStreak, shortGames } =
    change;
  if (deviation === null)
    throw new Error(`Rating change ${change.id} is stale, so nothing can follow from it.`);
  const counts = { won, drawn, lost, streak, bestStreak, shortGames };
  return { ...newStanding(change, playerId, at, after), deviation, volatility, ...counts } as Standing;
}

const RERATED_KEYS = [
  "before",
  "after",
  "deviation",
  "volatility",
  "won",
  "drawn",
  "lost",
  "streak",
  "bestStreak",
  "shortGames",
] as const;
const RERATED = recordsetOf({
  id: ratingChanges.id,
  ...Object.fromEntries(RERATED_KEYS.map((key) => [key, ratingChanges[key]])),
});
const SET_RERATED = RERATED_KEYS.map((key) => `${toSnakeCase(key)} = given."${key}"`);

async function saveChanges(tx: Db, changes: readonly RatingChange[]): Promise<void> {
  await tx.execute(sql`update ${ratingChanges} set ${sql.raw(SET_RERATED.join())}
    from ${RERATED.table(RERATED.encode(changes))}
    where ${ratingChanges.id} = given.id and ${hasId(idsOf(changes))}`);
}
