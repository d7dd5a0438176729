import { type SQL, sql } from "drizzle-orm";
import { standings } from "../../db/schema.js";
import { isTally, PUZZLES } from "../ladders.js";

// What earns a place on a ladder, and what earns a title.

type Results = Pick<typeof standings.$inferSelect, "period" | "won" | "drawn" | "lost" | "shortGames">;

/** How many games, or solved puzzles, earn a rank and so a chance of a medal. */
export const GAMES_FOR_PLACE = 5;
/** How many games in a season earn the Champion's title or a band's role. */
export const GAMES_FOR_TITLE = 10;

export const HAS_GAMES_FOR_TITLE: SQL = sql`${standings.won} + ${standings.drawn} + ${standings.lost}
  - ${standings.shortGames} >= ${GAMES_FOR_TITLE}`;

/** How many more results a player needs for a place. */
export function lackOf({ period, won, drawn, lost, shortGames }: Results): number {
  // Points only add up, so luck in a few games cannot lead a week or a month. Any score earns a place there.
  if (isTally(period)) return won + drawn > 0 ? 0 : 1;
  // A puzzle can be failed with one tap, so only solved ones count.
  const counted = period === PUZZLES ? won : won + drawn + lost - shortGames;
  return Math.max(0, GAMES_FOR_PLACE - counted);
}

/** Call this whenever a standing's results have changed. */
export function withPlace<Row extends Results>(standing: Row): Row & { established: boolean } {
  return { ...standing, established: lackOf(standing) === 0 };
}
