import { and, eq, gt, isNotNull, isNull, or, sql } from "drizzle-orm";
import { type Db, isAny, preparedOnce } from "../../db/database.js";
import { games } from "../../db/schema.js";
import { DAY } from "../club.js";
import { barredAmong } from "../servers/servers.js";
import type { GameRow } from "./record.js";

/** Rated games that two people may start in 24 hours. */
export const PAIR_CAP = 5;

type Pair = readonly [string, string];

const selectCounted = preparedOnce((db) => {
  const { firstId, secondId } = games;
  const counted = and(
    isAny(firstId, "ids"),
    isAny(secondId, "ids"),
    gt(games.startedAt, sql.placeholder("since")),
    or(eq(games.stakes, "rated"), eq(games.stakes, "voided")),
    or(isNull(games.endedAt), isNotNull(games.outcome)),
  );
  return db.select({ firstId, secondId }).from(games).where(counted).prepare("pair_games");
});

/** How many more rated games each pair may start now. */
export async function ratedGamesLeft(db: Db, pairs: readonly Pair[], now: number): Promise<number[]> {
  const counted = await selectCounted(db).execute({ ids: pairs.flat(), since: new Date(now - DAY) });
  return pairs.map((pair) => {
    const played = counted.filter(({ firstId, secondId }) =>
      pair.every((id) => id === firstId || id === secondId),
    );
    return Math.max(0, PAIR_CAP - played.length);
  });
}

/** The stakes of each pair's game. The caller holds a lock that keeps them from starting another meanwhile. */
export async function stakesFor(
  tx: Db,
  { rated, serverId }: { rated: boolean; serverId: string | null },
  pairs: readonly Pair[],
  now: number,
): Promise<GameRow["stakes"][]> {
  if (!rated) return pairs.map(() => "casual");
  const barred = await barredAmong(tx, serverId, pairs.flat());
  const left = await ratedGamesLeft(tx, pairs, now);
  return pairs.map((pair, index) => {
    if (pair.some((id) => barred.includes(id))) return "barred";
    return left[index] ? "rated" : "pair-cap";
  });
}
