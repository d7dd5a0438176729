import { readFileSync } from "node:fs";
import { type Game, type Move, replay } from "../../kalah/game.js";
import { parsePosition } from "../../kalah/notation.js";
import { DEFAULT_RULES } from "../../kalah/rules.js";
import { DAY } from "../club.js";

export interface PuzzleStep {
  /** The only move that wins. */
  readonly move: Move;
  /** What the opponent plays before the next step. */
  readonly reply: string;
  /** For every other move: best play from there through the opponent's turn, and the final margin. */
  readonly wrong: Readonly<Record<Move, readonly [line: string, margin: number]>>;
}

/** South is to move and win, under the default rules. */
export interface Puzzle {
  /** The id is derived from the position, so that stored attempts stay valid if the puzzles are regenerated. */
  readonly id: string;
  readonly position: string;
  readonly rating: number;
  readonly steps: readonly PuzzleStep[];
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

/** The day's puzzle changes at midnight UTC, and is of middling difficulty. */
export function dailyPuzzle(now: number): Puzzle {
  const all = allPuzzles();
  const middling = all.slice(all.length / 4, (all.length * 3) / 4).sort((a, b) => (a.id < b.id ? -1 : 1));
  return middling[Math.floor(now / DAY) % middling.length] as Puzzle;
}

/** The game after the first `step` correct moves and the opponent's replies. */
export function puzzleGame({ id, position, steps }: Puzzle, step: number): Game {
  const start = parsePosition(position);
  if (!start.ok) throw new Error(`Puzzle ${id} has a bad position.`);
  const moves = steps.slice(0, step).map(({ move, reply }) => move + reply);
  return replay({ rules: DEFAULT_RULES, startPosition: start.value }, moves.join(""));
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
