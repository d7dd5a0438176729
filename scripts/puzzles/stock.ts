import { type Puzzle, puzzleGame } from "../../src/club/puzzles/collection.js";
import { THEMES } from "../../src/kalah/reasons/themes.js";
import { ENDING_SEEDS } from "./compose.js";
import { inPlay } from "./positions.js";

/** The seeds in play in a middle game. More would make the proofs slow. */
export const MIDDLE_SEEDS = { least: 26, most: 34 };
const LEVELS = ["easy", "medium", "hard"] as const;

/** How many puzzles each shelf should hold. */
export const WANTED: ReadonlyMap<string, number> = new Map([
  ["capture starter of 1", 60],
  ["capture starter of 2", 50],
  ["ending starter of 1", 15],
  ...LEVELS.flatMap((level): [string, number][] => [
    [`${level} draw`, 40],
    ...THEMES.flatMap((theme): [string, number][] => [
      [`${level} ${theme} ending`, 40],
      [`${level} ${theme} middle game`, theme === "ending" ? 0 : 40],
    ]),
  ]),
]);

export function levelOf({ rating }: Puzzle): (typeof LEVELS)[number] {
  return rating < 1000 ? "easy" : rating < 1400 ? "medium" : "hard";
}

export function isMiddleGame(puzzle: Puzzle): boolean {
  return inPlay(puzzleGame(puzzle, 0)) > ENDING_SEEDS;
}

/** Null for a puzzle that is not wanted: a draw is worth asking for only against a threat. */
export function shelfOf(puzzle: Puzzle): string | null {
  const { set, goal, theme, steps } = puzzle;
  if (set === "starter") return `${theme} starter of ${steps.length}`;
  if (goal) return theme === "defence" ? `${levelOf(puzzle)} draw` : null;
  return `${levelOf(puzzle)} ${theme} ${isMiddleGame(puzzle) ? "middle game" : "ending"}`;
}
