// A person's puzzle rating, which the first try at any puzzle changes.

import { and, eq, sql } from "drizzle-orm";
import { type Db, isAny, prepared } from "../../db/database.js";
import { bars, standings } from "../../db/schema.js";
import { NEW_RATING } from "../../rating/glicko.js";
import { GLOBAL, PUZZLES } from "../ladders.js";
import { newStanding, type Standing, saveStandings, withRatedResult } from "../ratings/standings.js";
import type { Puzzle } from "./collection.js";
import { learnFromTry, learntRating } from "./difficulty.js";

/** Where and when the player acts. */
export interface Occasion {
  readonly serverId: string | null;
  readonly at: number;
}

/** Near the ratings of the starters that a newcomer gets, or solving them would earn almost nothing. */
const FIRST_RATING = 700;
/** Narrower than a new player's in games, or one slip in a starter would cost most of the rating. */
const FIRST_DEVIATION = 250;
const PUZZLE_DEVIATION = 100;
const LADDER = { pool: GLOBAL, period: PUZZLES };

const selectStandings = prepared("puzzle_standings", (db) =>
  db
    .select()
    .from(standings)
    .where(and(eq(standings.playerId, sql.placeholder("playerId")), eq(standings.period, PUZZLES))),
);

function globalAmong(stored: readonly Standing[], playerId: string, now: number): Standing {
  const found = stored.find(({ pool }) => pool === GLOBAL);
  return found ?? { ...newStanding(LADDER, playerId, now, FIRST_RATING), deviation: FIRST_DEVIATION };
}

export async function standingOf(db: Db, playerId: string, now: number): Promise<Standing> {
  return globalAmong(await selectStandings(db, { playerId }), playerId, now);
}

const selectBars = prepared("bars_among_pools", (db) =>
  db
    .select({ serverId: bars.serverId })
    .from(bars)
    .where(and(isAny(bars.serverId, "pools"), eq(bars.userId, sql.placeholder("playerId")))),
);

/**
 * Rates a first try. A person has one puzzle rating, shown in every server where they have tried a puzzle.
 * The caller has locked the player, and calls this late in its transaction, as `learnFromTry` asks.
 */
export async function rateTry(
  tx: Db,
  { id: playerId, listedGlobally }: { id: string; listedGlobally: boolean },
  { puzzle, solved }: { puzzle: Puzzle; solved: boolean },
  { serverId, at }: Occasion,
): Promise<{ standing: Standing; ratingChange: number }> {
  const stored = await selectStandings(tx, { playerId });
  const before = globalAmong(stored, playerId, at);
  const rating = await learntRating(tx, puzzle);
  const opponent = { ...NEW_RATING, rating, deviation: PUZZLE_DEVIATION };
  const standing = withRatedResult(before, opponent, { result: solved ? 1 : 0, edge: 0, at });
  const pools = [...new Set([GLOBAL, serverId ?? GLOBAL, ...stored.map(({ pool }) => pool)])];
  const barredIn = await selectBars(tx, { pools, playerId });
  await saveStandings(
    tx,
    pools.map((pool) => ({
      ...standing,
      pool,
      listed: pool !== GLOBAL || listedGlobally,
      barred: barredIn.some((bar) => bar.serverId === pool),
    })),
  );
  await learnFromTry(tx, { puzzle, rating, solved }, before);
  return { standing, ratingChange: Math.round(standing.score) - Math.round(before.score) };
}
