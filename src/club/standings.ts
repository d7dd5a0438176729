import { getTableColumns, sql } from "drizzle-orm";
import type { Db } from "../db/database.js";
import { standings } from "../db/schema.js";
import { aged, NEW_RATING, type Rating, rateGame, type Score } from "../rating/glicko.js";
import type { Ladder } from "./ladders.js";

export type Standing = typeof standings.$inferSelect;

const KEY = [standings.playerId, standings.pool, standings.period];
const ROWS_A_STATEMENT = 1000;

/** Unlisted, as nobody is on a ladder before their first result. */
export function newStanding(
  { pool, period }: Ladder,
  playerId: string,
  now: number,
  score = NEW_RATING.rating,
): Standing {
  const { deviation, volatility } = NEW_RATING;
  const counts = { won: 0, drawn: 0, lost: 0, streak: 0, bestStreak: 0 };
  return { pool, period, playerId, score, deviation, volatility, ...counts, listed: false, playedAt: now };
}

export function ratingAt({ score, deviation, volatility, playedAt }: Standing, now: number): Rating {
  return aged({ rating: score, deviation, volatility }, now - playedAt);
}

export function withResult(standing: Standing, result: Score, now: number): Standing {
  const column = result === 0.5 ? "drawn" : result === 1 ? "won" : "lost";
  const streak = result === 1 ? standing.streak + 1 : 0;
  const bestStreak = Math.max(streak, standing.bestStreak);
  return { ...standing, [column]: standing[column] + 1, streak, bestStreak, playedAt: now };
}

export function withRatedResult(
  standing: Standing,
  opponent: Rating,
  { result, edge, at }: { result: Score; edge: number; at: number },
): Standing {
  const { rating, deviation, volatility } = rateGame(ratingAt(standing, at), opponent, result, edge);
  return { ...withResult(standing, result, at), score: rating, deviation, volatility };
}

export function keyOf({ pool, period, playerId }: Ladder & { playerId: string }): string {
  return `${playerId} ${pool} ${period}`;
}

/** Locks the stored standings in a fixed order, and stores the given ones where there are none. */
export function lockStandings(tx: Db, fresh: readonly Standing[]): Promise<Standing[]> {
  return tx
    .insert(standings)
    .values(fresh.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1)))
    .onConflictDoUpdate({ target: KEY, set: { listed: sql`${standings.listed}` } })
    .returning();
}

export async function saveStandings(tx: Db, changed: readonly Standing[]): Promise<void> {
  const { playerId: _player, pool: _pool, period: _period, ...values } = getTableColumns(standings);
  const set = Object.fromEntries(Object.keys(values).map((key) => [key, sql.raw(`excluded.${snake(key)}`)]));
  for (let from = 0; from < changed.length; from += ROWS_A_STATEMENT) {
    const rows = changed.slice(from, from + ROWS_A_STATEMENT);
    await tx.insert(standings).values(rows).onConflictDoUpdate({ target: KEY, set });
  }
}

function snake(key: string): string {
  return key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}
