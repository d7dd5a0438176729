import { type Db, textArray } from "../../db/database.js";
import { ratingChanges } from "../../db/schema.js";
import type { RatingChange } from "../games/record.js";
import { markStale, neighboursOf, ofGames } from "./chains.js";
import { withPlace } from "./places.js";
import { talliesOf } from "./rate-game.js";
import {
  columnFor,
  deleteStandings,
  keyOf,
  loadStandings,
  type Standing,
  saveStandings,
} from "./standings.js";

/**
 * Takes games off a server's ladders, and marks the ratings that `recomputeSome` then has to mend.
 * The caller has locked the server.
 */
export async function unrate(tx: Db, serverId: string, gameIds: readonly string[]): Promise<void> {
  const deleted = await tx
    .delete(ratingChanges)
    .where(ofGames(textArray(gameIds), serverId))
    .returning();
  const nextIds = await neighboursOf(tx, deleted, "next");
  // Where a chain has lost its end, recomputing its new end restores the standing.
  const ends = deleted.filter((_, index) => nextIds[index] === null);
  const previousIds = await neighboursOf(tx, ends, "previous");
  await markStale(tx, [...nextIds, ...previousIds]);
  await deleteStandings(
    tx,
    ends.filter((_, index) => previousIds[index] === null),
  );
  await untally(
    tx,
    deleted.filter(({ short }) => !short),
  );
}

async function untally(tx: Db, changes: readonly RatingChange[]): Promise<void> {
  const results = changes.flatMap(({ pool, at, playerId, result }) =>
    talliesOf(pool, at).map((tally) => ({ playerId, result, ...tally })),
  );
  const tallies = new Map((await loadStandings(tx, results)).map((tally) => [keyOf(tally), tally]));
  for (const { result, ...key } of results) {
    const tally = tallies.get(keyOf(key));
    const column = columnFor(result);
    // A player who deleted their data has lost their earlier results already.
    if (!tally?.[column]) continue;
    tally[column] -= 1;
    tally.score -= result;
  }
  const hasResults = ({ won, drawn, lost }: Standing): boolean => won + drawn + lost > 0;
  await saveStandings(tx, [...tallies.values()].filter(hasResults).map(withPlace));
  await deleteStandings(
    tx,
    [...tallies.values()].filter((tally) => !hasResults(tally)),
  );
}
