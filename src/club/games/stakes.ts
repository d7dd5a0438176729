import { and, eq, gt, isNotNull, isNull, max, or, type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { type Db, isAny, prepared, subquery } from "../../db/database.js";
import { departures, games } from "../../db/schema.js";
import { DAY } from "../club.js";
import { fingerprintOf } from "../fingerprint.js";
import { barredAmong } from "../servers/servers.js";
import { type GameRow, playedBy } from "./record.js";

/**
 * Rated games that two people may start in 24 hours. Games found anywhere are counted apart from the others, or else
 * the count would show whether somebody had been that stranger.
 */
export const PAIR_CAP = 5;

type Pair = readonly [string, string];

const COUNTS_TOWARDS_CAP = and(
  or(eq(games.stakes, "rated"), eq(games.stakes, "voided")),
  or(isNull(games.endedAt), isNotNull(games.outcome)),
);

/** A player who has had their data deleted is returned as their fingerprint. */
const selectCounted = prepared("pair_games", (db) => {
  const former = sql`array(select ${departures.id} from ${departures} where ${isAny(departures.fingerprint, "fingerprints")})`;
  const among = (seat: PgColumn): SQL =>
    sql`${seat} = any ((select ${sql.placeholder("ids")}::text[] || ${former})::text[])`;
  const who = (seat: PgColumn): SQL<string> =>
    subquery(sql`coalesce((select d.fingerprint from departures d where d.id = ${seat}), ${seat})`);
  const { firstId, secondId, startedAt } = games;
  const alike = and(gt(startedAt, sql.placeholder("since")), eq(games.shared, sql.placeholder("shared")));
  return db
    .select({ first: who(firstId), second: who(secondId) })
    .from(games)
    .where(and(among(firstId), among(secondId), alike, COUNTS_TOWARDS_CAP));
});

/** When the last of a player's games stops counting towards a pair cap. */
export async function cappedUntil(db: Db, playerId: string): Promise<number> {
  const [latest] = await db
    .select({ at: max(games.startedAt) })
    .from(games)
    .where(and(playedBy(playerId), COUNTS_TOWARDS_CAP));
  return (latest?.at ?? 0) + DAY;
}

/** How many more rated games each pair may start now. Games from before a deletion count too. */
export async function ratedGamesLeft(
  db: Db,
  pairs: readonly Pair[],
  now: number,
  { anywhere = false } = {},
): Promise<number[]> {
  const owners = new Map(pairs.flat().map((id) => [fingerprintOf(id), id]));
  const given = {
    ids: pairs.flat(),
    fingerprints: [...owners.keys()],
    since: new Date(now - DAY),
    shared: !anywhere,
  };
  const counted = (await selectCounted(db, given)).map(({ first, second }) =>
    [first, second].map((id) => owners.get(id) ?? id),
  );
  return pairs.map((pair) => {
    const played = counted.filter((seated) => pair.every((id) => seated.includes(id)));
    return Math.max(0, PAIR_CAP - played.length);
  });
}

/** The stakes of each pair's game. The caller holds a lock that keeps them from starting another meanwhile. */
export async function stakesFor(
  tx: Db,
  { rated, serverId, anywhere }: { rated: boolean; serverId: string | null; anywhere?: boolean },
  pairs: readonly Pair[],
  now: number,
): Promise<GameRow["stakes"][]> {
  if (!rated) return pairs.map(() => "casual");
  const barred = await barredAmong(tx, serverId, pairs.flat());
  const left = await ratedGamesLeft(tx, pairs, now, { anywhere });
  return pairs.map((pair, index) => {
    if (pair.some((id) => barred.includes(id))) return "barred";
    return left[index] ? "rated" : "pair-cap";
  });
}
