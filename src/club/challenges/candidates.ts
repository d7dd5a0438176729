import { and, asc, desc, eq, gt, ne, not, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { type Db, isAny, placeholders, prepared } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { challenges, games, players, standings } from "../../db/schema.js";
import { formatPosition } from "../../kalah/notation.js";
import { RULE_KEYS } from "../../kalah/rules.js";
import { NEW_RATING } from "../../rating/glicko.js";
import { SECOND } from "../club.js";
import { type Clock, isSlow, SLOW_FROM } from "../games/clock.js";
import { OUTAGE_AFTER } from "../games/outages.js";
import type { Terms } from "../games/terms.js";
import { GLOBAL, seasonPeriod } from "../ladders.js";
import type { ChallengeRow } from "./record.js";

// Who could be paired with a seek or an open challenge. Each `offset 0` keeps a subquery as one lookup for each
// candidate, where Postgres might otherwise read its whole table.

/** An offer is searched for again after this long, in case the process of its first search died. */
export const SEARCH_AGAIN_AFTER = 5 * SECOND;

type Offer = Terms & Pick<ChallengeRow, "serverId" | "channelId" | "rated" | "matchLength" | "first">;

/** What two offers must have in common: the server, or outside one the chat, and the terms. */
export function poolOf(offer: Offer): string {
  const { serverId, channelId, rules, startPosition, clockMs, incrementMs, rated, matchLength } = offer;
  const setup = [...RULE_KEYS.map((key) => rules[key]), startPosition && formatPosition(startPosition)];
  // A deal and a head start are left out where there is none, so that the keys of stored offers still match.
  const start = [offer.deal && "dealt", offer.headStart && Math.abs(offer.headStart)].filter(Boolean);
  return [serverId ?? channelId, ...setup, clockMs, incrementMs, rated, matchLength, ...start].join(" ");
}

export function pairingKeyOf(offer: Offer): string {
  const weaker = offer.headStart ? ` ${Math.sign(offer.headStart)}` : "";
  return `${poolOf(offer)} ${offer.first}${weaker}`;
}

/** Somebody who wants to move first suits only somebody who wants to move second. */
const SUITS = { me: "opponent", opponent: "me", random: "random" } as const;

const params = placeholders("id", "pool", "period", "key", "rating", "now", "fast");
// These parameters are in subqueries, so that Postgres does not plan a statement again for each value.
const now = sql`(select ${params.now}::timestamptz)`;
const fast = sql`(select ${params.fast}::boolean)`;
const ownRating = sql`(select ${params.rating}::real)`;

const selectRating = prepared("seeker_rating", (db) =>
  db
    .select({ score: standings.score })
    .from(standings)
    .where(
      and(
        eq(standings.playerId, params.id),
        eq(standings.pool, params.pool),
        eq(standings.period, params.period),
      ),
    ),
);

/** A player's rating in a server's season, or with a null server their global one. */
export async function ratingIn(db: Db, serverId: string | null, season: number, id: string): Promise<number> {
  const [row] = await selectRating(db, {
    id,
    pool: serverId ?? GLOBAL,
    period: seasonPeriod(season),
  });
  return row?.score ?? NEW_RATING.rating;
}

/** `isSlow` inside a query. */
export function isSlowIn({ clockMs, incrementMs }: { clockMs: PgColumn; incrementMs: PgColumn }): SQL {
  const { aTurn, aGame } = SLOW_FROM;
  return sql`(${clockMs} >= case when ${incrementMs} is null then ${aTurn}::int else ${aGame}::int end)`;
}

/** No fast game lasts a day, so older games are not read. A game without a board to play on does not count. */
function isInFastGame(playerId: SQLWrapper, time: SQL = now): SQL {
  const running = sql`${games.startedAt} > ${time} - interval '1 day' and ${games.endedAt} is null
    and ${games.pauseReason} is distinct from 'unreachable' and ${games.level} is null and not ${isSlowIn(games)}`;
  const seated = (seat: PgColumn): SQL =>
    sql`exists (select from ${games} where ${seat} = ${playerId} and ${running} offset 0)`;
  return sql`(${seated(games.firstId)} or ${seated(games.secondId)})`;
}

const selectBusy = prepared("busy_players", (db) =>
  db
    .select({ id: players.id })
    .from(players)
    .where(and(isAny(players.id, "ids"), isInFastGame(players.id))),
);

/** Which of these players are in a fast game against a person, and so cannot begin one with this clock. */
export async function busyAmong(
  db: Db,
  clock: Clock,
  ids: readonly string[],
  time: number,
): Promise<string[]> {
  if (isSlow(clock)) return [];
  return (await selectBusy(db, { ids, now: new Date(time) })).map(({ id }) => id);
}

function blocks(by: SQLWrapper, whom: SQLWrapper, reach: Reach): SQL {
  // In a server, where people see who is waiting, being passed over would show who the blocked stranger was.
  const applies = reach === "here" ? sql`not b.stranger` : sql`true`;
  return sql`exists (select from blocks b where b.player_id = ${by} and b.blocked_id = ${whom} and ${applies} offset 0)`;
}

function noBlockWith(playerId: SQLWrapper, reach: Reach): SQL | undefined {
  const { challengerId } = challenges;
  return and(not(blocks(challengerId, playerId, reach)), not(blocks(playerId, challengerId, reach)));
}

/** Whether an open offer could be played now: by the viewer, or if there is none, by somebody. */
export function isPlayable(viewerId: string | null, time: number): SQL | undefined {
  const authorIsFree = or(isSlowIn(challenges), not(isInFastGame(challenges.challengerId, at(time))));
  if (viewerId === null) return authorIsFree;
  const barred = sql`exists (select from bars b where b.server_id = ${challenges.serverId} and b.user_id = ${viewerId})`;
  return and(
    authorIsFree,
    noBlockWith(sql`${viewerId}`, "here"),
    sql`not (${challenges.rated} and ${barred})`,
  );
}

/** As a parameter, a limit makes Postgres plan the statement again for every call. */
const ONE = sql`1` as never;

export type Reach = "here" | "anywhere";

/** Finds the offers with the nearest rating above and below the seeker's, each by one descent of an index. */
function nearestQuery(reach: Reach, keyColumn: PgColumn, rating: PgColumn) {
  const { id, challengerId, createdAt, shardKey } = challenges;
  const reachable = sql`exists (select from shards s where ${shardKey} % s.count = s.id
    and s.alive_at > ${now} - ${OUTAGE_AFTER}::int * interval '1 millisecond' offset 0)`;
  const suitable = and(
    sql`${challenges.state} = 'open'`,
    eq(keyColumn, params.key),
    gt(challenges.dueAt, now),
    ne(challengerId, params.id),
    noBlockWith(params.id, reach),
    sql`(not ${fast} or (${reachable} and not ${isInFastGame(challengerId)}))`,
  );
  return prepared(`nearest_${reach}`, (db) => {
    const side = (where: SQL, order: typeof asc) =>
      db
        .select({ id, gap: sql<number>`abs(${rating} - ${ownRating})` })
        .from(challenges)
        .where(and(suitable, where))
        .orderBy(order(rating), order(createdAt))
        .limit(ONE);
    return side(sql`${rating} >= ${ownRating}`, asc).unionAll(side(sql`${rating} < ${ownRating}`, desc));
  });
}

const NEAREST = {
  here: nearestQuery("here", challenges.pairingKey, challenges.rating),
  anywhere: nearestQuery("anywhere", challenges.clockMs, challenges.anywhereRating),
};

/** The id of the suitable offer whose author's rating is nearest. It takes no lock. */
export async function nearestTo(
  db: Db,
  own: ChallengeRow,
  reach: Reach,
  time: number,
): Promise<string | null> {
  const [key, rating] =
    reach === "here"
      ? [pairingKeyOf({ ...own, first: SUITS[own.first], headStart: -own.headStart }), own.rating]
      : [own.clockMs, own.anywhereRating];
  const given = { id: own.challengerId, key, rating, now: new Date(time), fast: !isSlow(own) };
  const found = await NEAREST[reach](db, given);
  return found.toSorted((a, b) => a.gap - b.gap)[0]?.id ?? null;
}
