import { accuracyOf } from "../../engine/verdicts.js";
import { reasonFor, themeOf } from "../../kalah/reasons/reasons.js";
import { THEMES, type Theme } from "../../kalah/reasons/themes.js";
import type { Side } from "../../kalah/sides.js";
import type { Club } from "../club.js";
import { dueMistakes } from "./own-puzzles.js";
import { latestUnreviewed, type OwnMove, type ReviewedGame, reviewedGames } from "./reviewed-games.js";
import { GAMES_FOR_TREND, type Trend, trendOf } from "./trend.js";

const LEAST_GAMES = 3;
/** One mistake is no habit. */
const LEAST_HABIT = 2;

export interface Habit {
  readonly theme: Theme;
  readonly count: number;
}

export type Results = Readonly<Record<"won" | "drawn" | "lost", number>>;

/** What a player should work on. */
export interface Report {
  readonly games: number;
  /** How many more reviewed games the report needs before it says anything, and before it has a trend. */
  readonly lacks: number;
  readonly trendLacks: number;
  readonly mistakes: number;
  /** The commonest kind of mistake. */
  readonly habit: Habit | null;
  /** Whether there is no habit only because reviews from an earlier release have yet to be given their lines. */
  readonly needsLines: boolean;
  readonly results: Readonly<Record<Side, Results>>;
  readonly trend: Trend | null;
  /** The id of the game to review next. */
  readonly toReview: string | null;
  /** How many of their mistakes are back as puzzles. */
  readonly due: number;
}

/** Of two equally common kinds, the one that cost more seeds. */
function habitIn(mistakes: readonly OwnMove[]): Habit | null {
  const explained = mistakes.flatMap(({ game, lines, cost }) => {
    const reason = lines && reasonFor(game, lines);
    return reason ? { theme: themeOf(reason), cost } : [];
  });
  const [top] = THEMES.map((theme) => {
    const same = explained.filter((mistake) => mistake.theme === theme);
    return { theme, count: same.length, cost: same.reduce((sum, { cost }) => sum + cost, 0) };
  }).sort((a, b) => b.count - a.count || b.cost - a.cost);
  return top && top.count >= LEAST_HABIT ? { theme: top.theme, count: top.count } : null;
}

function hasNoLines({ moves }: ReviewedGame): boolean {
  return moves.some(({ mistake }) => mistake) && moves.every(({ lines }) => !lines);
}

function resultsOn(side: Side, games: readonly ReviewedGame[]): Results {
  const count = (result: number): number =>
    games.filter((game) => game.side === side && game.result === result).length;
  return { won: count(1), drawn: count(0.5), lost: count(0) };
}

export async function reportFor(club: Club, playerId: string): Promise<Report> {
  const [games, unreviewed] = await Promise.all([
    reviewedGames(club.db, playerId),
    latestUnreviewed(club.db, playerId),
  ]);
  const mistakes = games.flatMap(({ moves }) => moves.filter(({ mistake }) => mistake));
  const accuracies = games.flatMap(({ moves, side }) => accuracyOf(moves, side)?.percent ?? []);
  const lacks = Math.max(0, LEAST_GAMES - games.length);
  const habit = habitIn(mistakes);
  // Opening such a review finds its lines.
  const bare = habit || lacks > 0 ? undefined : games.find(hasNoLines);
  return {
    games: games.length,
    lacks,
    trendLacks: Math.max(0, GAMES_FOR_TREND - accuracies.length),
    mistakes: mistakes.length,
    habit,
    needsLines: bare !== undefined,
    results: { first: resultsOn("first", games), second: resultsOn("second", games) },
    trend: trendOf(accuracies),
    toReview: bare?.id ?? unreviewed,
    due: (await dueMistakes(club, playerId, games)).length,
  };
}
