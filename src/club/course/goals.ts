import type { Seat } from "../../kalah/board.js";
import { winnerOf } from "../../kalah/ending.js";
import { type Game, legalMoves, type Move, playAll } from "../../kalah/game.js";
import { formatMoves } from "../../kalah/notation.js";
import { bookMargin, linesAt } from "./best-play.js";
import type { Page } from "./lessons.js";
import { bestCapture, captured, extraMoves, lastSowing, runsFrom } from "./turns.js";

// Which moves a page accepts. Nothing lists them: every move is right from which the page's goal can still be met.

/** A start is about level if best play wins or loses it by no more than this. */
export const LEVEL_MARGIN = 2;

export function learnerSeat({ start }: Page): Seat {
  return start.position.turn as Seat;
}

/** The moves that lead from one game to a later one. */
export function movesBetween(earlier: Game, later: Game): string {
  return formatMoves(later).slice(earlier.history.length);
}

/** Whether the game, at least one move on from the page's start, has met its goal. */
export function isMet(page: Page, game: Game): boolean {
  const { goal, start } = page;
  const seat = learnerSeat(page);
  const turnIsOver = game.position.turn !== seat;
  switch (goal.kind) {
    case "sow":
      return true;
    case "again":
      return !turnIsOver && movesBetween(start, game).length >= goal.times;
    case "capture":
      return captured(game) >= goal.seeds;
    case "block":
      return turnIsOver && extraMoves(game).length === 0;
    case "safe":
      return turnIsOver && !bestCapture(game);
    case "win":
      return winnerOf(game.position) === seat;
    case "best":
      return turnIsOver && bookMargin(game, seat) === bookMargin(start, seat);
    case "swap":
      return !lastSowing(game) === bookMargin(start, seat) < 0;
    case "level":
      return turnIsOver && Math.abs(bookMargin(game, seat)) <= LEVEL_MARGIN;
  }
}

/** A way to the goal that begins with this move, with the opponent's replies. Null if the move is wrong. */
export function solutionAfter(page: Page, game: Game, move: Move): string | null {
  const next = playAll(game, move);
  if (isMet(page, next)) return move;
  if (page.goal.kind === "win") {
    const line = linesAt(game)[move] as string;
    return isMet(page, playAll(game, line)) ? line : null;
  }
  const goesOn = page.goal.kind !== "swap" && lastSowing(next)?.extraMove;
  const met = goesOn && runsFrom(next).find((run) => isMet(page, run));
  return met ? movesBetween(game, met) : null;
}

/** A way to the goal, from a position that the learner has reached with right moves. */
export function solutionFrom(page: Page, game: Game): string {
  return legalMoves(game).flatMap((move) => solutionAfter(page, game, move) ?? [])[0] as string;
}
