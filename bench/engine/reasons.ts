import { fullEndgames } from "../../scripts/endgames.js";
import { FIRST_REVIEW_MS } from "../../src/club/reviews/searches.js";
import { Analyst } from "../../src/engine/analyst.js";
import { readBook } from "../../src/engine/book.js";
import { type ReviewResult, reviewGame } from "../../src/engine/review.js";
import { decidingMove } from "../../src/engine/story.js";
import { judgeMoves } from "../../src/engine/verdicts.js";
import type { Game } from "../../src/kalah/game.js";
import { reasonFor, themeOf } from "../../src/kalah/reasons/reasons.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";
import { statesOf } from "../../src/kalah/states.js";
import { report } from "../figures.js";
import { playGame } from "./reviews.js";

const MAX_GAMES = 100;
const TASK_MS = 1000;

function summary(themes: readonly (string | null)[]): string {
  const named = themes.filter((theme) => theme !== null);
  const counts = [...new Set(named)]
    .sort()
    .map((theme) => `${theme} ${named.filter((each) => each === theme).length}`);
  return `${named.length} of ${themes.length} (${Math.floor((100 * named.length) / themes.length)}%) have a reason: ${counts.join(", ")}`;
}

/** How many mistakes get a reason in a first review, in games between levels 2 to 4. */
export async function reasons({ games, tables }: { games: number; tables: string[] }): Promise<void> {
  const analyst = new Analyst(readBook());
  analyst.endgames = await fullEndgames([DEFAULT_RULES], Number(tables[0]));
  const [deciding, mistakes]: [(string | null)[], (string | null)[]] = [[], []];
  const count = Math.min(games, MAX_GAMES);
  for (let seed = 1; seed <= count; seed++) {
    const game = playGame(analyst, DEFAULT_RULES, seed);
    let progress: ReviewResult | undefined;
    while (!progress?.finished)
      progress = reviewGame(analyst, { game, ms: TASK_MS, totalMs: FIRST_REVIEW_MS, progress });
    const [moves, states] = [judgeMoves(game, progress.findings), statesOf(game)];
    const decided = decidingMove(game, moves);
    for (const [index, { mistake, lines }] of moves.entries()) {
      const reason = mistake && lines && reasonFor(states[index] as Game, lines);
      if (mistake) mistakes.push(reason ? themeOf(reason) : null);
      if (index === decided) deciding.push(reason ? themeOf(reason) : null);
    }
  }
  report`${count} games, of which ${count - deciding.length} have no deciding move`;
  report`deciding moves: ${summary(deciding)}`;
  report`all mistakes: ${summary(mistakes)}`;
}
