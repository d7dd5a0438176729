import { type Game, legalMoves, playAll } from "../../kalah/game.js";
import { isMet, learnerSeat, solutionAfter } from "./goals.js";
import type { Page } from "./lessons.js";
import { type Miss, missOf } from "./misses.js";

/** How far a learner has come on a page. It is stored nowhere, because button ids carry their moves. */
export interface Attempt {
  readonly page: Page;
  /** The learner's right moves so far. */
  readonly made: string;
  /** The game before the last of those moves, and after it and the opponent's reply. */
  readonly before: Game;
  readonly game: Game;
  readonly solved: boolean;
  /** What is wrong with the move just tried, which is not played. */
  readonly miss: Miss | null;
}

/** Plays the learner's moves, as far as they are legal and right. */
export function attemptAt(page: Page, moves = ""): Attempt {
  let attempt: Attempt = { page, made: "", before: page.start, game: page.start, solved: false, miss: null };
  for (const typed of moves) {
    const { game: before, made, solved } = attempt;
    const move = legalMoves(before).find((legal) => legal.toLowerCase() === typed.toLowerCase());
    if (solved || !move) break;
    const solution = solutionAfter(page, before, move);
    if (solution === null) return { ...attempt, miss: missOf(page, before, move) };
    let game = playAll(before, move);
    for (const reply of solution.slice(1)) {
      if (game.position.turn === learnerSeat(page)) break;
      game = playAll(game, reply);
    }
    attempt = { page, made: made + move, before, game, solved: isMet(page, game), miss: null };
  }
  return attempt;
}
