import { type Attempt, attemptAt } from "../../../src/club/course/attempt.js";
import type { Page } from "../../../src/club/course/lessons.js";
import { type Game, legalMoves, playAll } from "../../../src/kalah/game.js";

export interface Try {
  /** The position, the move tried in it, the position after that move alone, and what the page makes of it. */
  readonly game: Game;
  readonly move: string;
  readonly after: Game;
  readonly attempt: Attempt;
}

/** Every move that a learner can try on a page, along every right way through it. */
export function triesOn(page: Page, made = ""): Try[] {
  const { game } = attemptAt(page, made);
  return legalMoves(game).flatMap((move) => {
    const attempt = attemptAt(page, made + move);
    const later = attempt.miss || attempt.solved ? [] : triesOn(page, made + move);
    return [{ game, move, after: playAll(game, move), attempt }, ...later];
  });
}

/** The learner's moves in each way of solving a page. */
export function solutionsOf(page: Page): string[] {
  return triesOn(page).flatMap(({ attempt }) => (attempt.solved ? attempt.made : []));
}
