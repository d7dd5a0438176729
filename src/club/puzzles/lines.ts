import type { Move } from "../../kalah/game.js";
import { type Lines, reasonFor, themeOf } from "../../kalah/reasons/reasons.js";
import type { Theme } from "../../kalah/reasons/themes.js";
import { movesOf, type Puzzle, puzzleGame } from "./collection.js";

// A puzzle's reasons and its theme are read from its stored lines, with no search.

type Solved = Pick<Puzzle, "id" | "position" | "steps" | "rest">;

/** A wrong move beside the solution. Null unless the move is a wrong one at this step. */
export function linesAfter({ steps, rest }: Solved, step: number, move: Move): Lines | null {
  const after = steps[step]?.wrong[move];
  if (after === undefined) return null;
  return { played: move + after, better: movesOf(steps.slice(step)) + rest, proven: true };
}

/** Each wrong move of a step beside the solution, the most tempting first. */
function linesAt(puzzle: Solved, step: number): Lines[] {
  return Object.keys(puzzle.steps[step]?.wrong ?? {}).flatMap((move) => linesAfter(puzzle, step, move) ?? []);
}

/** The lines that show the point of a choice: those of the most tempting move that fails for a plain reason. */
export function tellingLines(puzzle: Solved, step: number): Lines {
  const [game, all] = [puzzleGame(puzzle, step), linesAt(puzzle, step)];
  return all.find((lines) => reasonFor(game, lines)) ?? (all[0] as Lines);
}

/**
 * The theme of the first move's reason, or null if it has none. The moment to end the game seldom comes first, so
 * that theme counts at any step.
 */
export function themeByReason(puzzle: Solved): Theme | null {
  const themeAt = (step: number, lines: Lines): Theme | null => {
    const reason = reasonFor(puzzleGame(puzzle, step), lines);
    return reason && themeOf(reason);
  };
  // South's moves are the capitals.
  const endsThisTurn = ({ played, better }: Lines): boolean =>
    [played, better].some((line) => /^[A-F]+$/.test(line));
  const isEnding = puzzle.steps.some((_, step) =>
    linesAt(puzzle, step).some((lines) => endsThisTurn(lines) && themeAt(step, lines) === "ending"),
  );
  return isEnding ? "ending" : themeAt(0, tellingLines(puzzle, 0));
}
