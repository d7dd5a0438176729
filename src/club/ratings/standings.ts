import { and, getTableColumns, type SQL, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import { type Db, isAny, prepared } from "../../db/database.js";
import { recordsetOf } from "../../db/recordset.js";
import { standings } from "../../db/schema.js";
import { afterIdleTime, NEW_RATING, type Rating, rateGame, type Score } from "../../rating/glicko.js";
import type { ClubEvent } from "../club.js";
import { DAY } from "../club.js";
import type { Ladder } from "../ladders.js";
import type { InServer } from "../servers/events.js";
import { withPlace } from "./places.js";

export type Standing = typeof standings.$inferSelect;

/** After this many days without a result on a ladder, a player is no longer ranked there. */
export const IDLE_DAYS = 90;

const KEY = [standings.playerId, standings.pool, standings.period];

/** Unlisted, as nobody is on a ladder before their first result. */
export function newStanding(
  { pool, period }: Ladder,
  playerId: string,
  now: number,
  score = NEW_RATING.rating,
): Standing {
  const { deviation, volatility } = NEW_RATING;
  const counts = { won: 0, drawn: 0, lost: 0, streak: 0, bestStreak: 0, shortGames: 0 };
  const ranking = { listed: false, established: false, idle: false, barred: false, ageAt: null };
  return { pool, period, playerId, score, deviation, volatility, ...counts, ...ranking, playedAt: now };
}

/** A rating's standing once the time since its last result has been counted. */
export function agedTo(standing: Standing, now: number): Standing {
  const idleAt = standing.playedAt + IDLE_DAYS * DAY;
  const idle = idleAt <= now;
  return { ...standing, idle, ageAt: idle ? null : idleAt };
}

export function ratingAt({ score, deviation, volatility, playedAt }: Standing, now: number): Rating {
  return afterIdleTime({ rating: score, deviation, volatility }, now - playedAt);
}

export function columnFor(result: Score): "won" | "drawn" | "lost" {
  return result === 0.5 ? "drawn" : result === 1 ? "won" : "lost";
}

function withResult(standing: Standing, result: Score, now: number): Standing {
  const column = columnFor(result);
  const streak = result === 1 ? standing.streak + 1 : 0;
  const bestStreak = Math.max(streak, standing.bestStreak);
  return withPlace({ ...standing, [column]: standing[column] + 1, streak, bestStreak, playedAt: now });
}

/** A week's or a month's standing after one more game. */
export function withPoints(tally: Standing, result: Score, now: number): Standing {
  return { ...withResult(tally, result, now), score: tally.score + result };
}

export function withRatedResult(
  standing: Standing,
  opponent: Rating,
  { result, edge, at, short }: { result: Score; edge: number; at: number; short?: boolean },
): Standing {
  const { rating, deviation, volatility } = rateGame(ratingAt(standing, at), opponent, result, edge);
  const shortGames = standing.shortGames + (short ? 1 : 0);
  return agedTo(
    withResult({ ...standing, score: rating, deviation, volatility, shortGames }, result, at),
    at,
  );
}

type Snapshot = { after: number } & Pick<
  Standing,
  "deviation" | "volatility" | "won" | "drawn" | "lost" | "streak" | "bestStreak" | "shortGames"
>;

/** What a rating change records of the standing that it led to. */
export function snapshotOf(standing: Standing): Snapshot {
  const { score: after, deviation, volatility, won, drawn, lost, streak, bestStreak, shortGames } = standing;
  return { after, deviation, volatility, won, drawn, lost, streak, bestStreak, shortGames };
}

export function keyOf({ pool, period, playerId }: StandingKey): string {
  return `${playerId} ${pool} ${period}`;
}

const COLUMNS = getTableColumns(standings);
const RECORDSET = recordsetOf(COLUMNS);
/** Rows are always locked in this order. */
const ROWS_IN_LOCK_ORDER = sql`select * from ${RECORDSET.table(sql.placeholder("rows"))} order by "playerId", pool, period`;

const selectLocked = prepared("lock_standings", (db) =>
  db
    .select()
    .from(standings)
    .where(
      and(
        isAny(standings.playerId, "ids"),
        isAny(standings.pool, "pools"),
        isAny(standings.period, "periods"),
      ),
    )
    .orderBy(...KEY)
    .for("no key update"),
);

/**
 * Locks the stored standings, and returns each in place of its counterpart in `fresh`. The caller has locked the
 * players, so nobody else can add a standing that is missing.
 */
export async function lockStandings(tx: Db, fresh: readonly Standing[]): Promise<Standing[]> {
  const all = (key: keyof StandingKey): string[] => [...new Set(fresh.map((standing) => standing[key]))];
  const rows = await selectLocked(tx, { ids: all("playerId"), pools: all("pool"), periods: all("period") });
  return fresh.map((standing) => rows.find((row) => keyOf(row) === keyOf(standing)) ?? standing);
}

const OVERWRITE_COLUMNS = Object.fromEntries(
  Object.entries(COLUMNS)
    .filter(([, column]) => !KEY.some((part) => part === column))
    .map(([key]) => [key, sql.raw(`excluded.${toSnakeCase(key)}`)]),
);

const insertOrReplace = prepared("save_standings", (db) =>
  db.insert(standings).select(ROWS_IN_LOCK_ORDER).onConflictDoUpdate({ target: KEY, set: OVERWRITE_COLUMNS }),
);

export async function saveStandings(tx: Db, changed: readonly Standing[]): Promise<void> {
  await insertOrReplace(tx, { rows: RECORDSET.encode(changed) });
}

type StandingKey = Ladder & { playerId: string };

const KEYS = recordsetOf({ playerId: standings.playerId, pool: standings.pool, period: standings.period });

/** One lookup for each key. A join could read the whole table instead. */
function hasKey(keys: readonly StandingKey[]): SQL {
  return sql`ctid = any (array(select (select s.ctid from ${standings} s
      where (s.player_id, s.pool, s.period) = (given."playerId", given.pool, given.period))
    from ${KEYS.table(KEYS.encode(keys))}))`;
}

/** Those of these standings that exist. A deleted player has none. */
export function loadStandings(tx: Db, keys: readonly StandingKey[]): Promise<Standing[]> {
  return tx.select().from(standings).where(hasKey(keys));
}

export async function deleteStandings(tx: Db, keys: readonly StandingKey[]): Promise<void> {
  await tx.delete(standings).where(hasKey(keys));
}

/** Somebody's place on one of a server's ladders may have changed. */
export const standingsChanged: ClubEvent<InServer> = { name: "standingsChanged" };
