import { readFileSync } from "node:fs";
import { type Game, type Move, replay } from "../../kalah/game.js";
import { parsePosition } from "../../kalah/notation.js";
import type { Theme } from "../../kalah/reasons/themes.js";
import { DEFAULT_RULES } from "../../kalah/rules.js";

export interface PuzzleStep {
  /** The only move that reaches the goal. */
  readonly move: Move;
  /** What the opponent plays before the next step. */
  readonly reply: string;
  /** For every other move, the most tempting first: best play after it, to the end of the game. */
  readonly wrong: Readonly<Record<Move, string>>;
}

/** South is to move, under the default rules. */
export interface Puzzle {
  /** The id is derived from the position, so that stored attempts stay valid if the puzzles are regenerated. */
  readonly id: string;
  readonly position: string;
  /** The rating that it starts from, before anybody has tried it. */
  readonly rating: number;
  readonly theme: Theme;
  /** Without this, the goal is to win. */
  readonly goal?: "draw";
  /** Starters are a newcomer's first puzzles. Any change to the daily set moves its puzzles to other days. */
  readonly set?: "starter" | "daily";
  readonly steps: readonly PuzzleStep[];
  /** Best play after the last step, to the end of the game. */
  readonly rest: string;
}

export const PUZZLE_FILE = new URL("../../../assets/puzzles.jsonl", import.meta.url);

let loaded: readonly Puzzle[] | undefined;

/** Easiest first. */
export function allPuzzles(): readonly Puzzle[] {
  loaded ??= readFileSync(PUZZLE_FILE, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Puzzle);
  return loaded;
}

export function puzzleById(id: string): Puzzle | undefined {
  return allPuzzles().find((puzzle) => puzzle.id === id);
}

export function movesOf(steps: readonly PuzzleStep[]): string {
  return steps.map(({ move, reply }) => move + reply).join("");
}

/** The game after the first `step` correct moves and the opponent's replies. */
export function puzzleGame(
  { id, position, steps }: Pick<Puzzle, "id" | "position" | "steps">,
  step: number,
): Game {
  const start = parsePosition(position);
  if (!start.ok) throw new Error(`Puzzle ${id} has a bad position.`);
  return replay({ rules: DEFAULT_RULES, startPosition: start.value }, movesOf(steps.slice(0, step)));
}

/** A step with one legal move, which is played for the solver. */
export function isForced({ wrong }: PuzzleStep): boolean {
  return Object.keys(wrong).length === 0;
}

/** The first step from `step` on that leaves the solver a choice, or else the number of steps. */
export function nextChoice({ steps }: Puzzle, step: number): number {
  const found = steps.findIndex((each, index) => index >= step && !isForced(each));
  return found < 0 ? steps.length : found;
}
