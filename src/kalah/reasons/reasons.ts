import type { Game } from "../game.js";
import { Comparison, type Facts } from "./comparison.js";
import { PATTERNS } from "./patterns.js";
import type { Theme } from "./themes.js";

// Why one move is worse than another, read from the lines of best play that follow each:
//   reasonFor(game, { played: "Befa…", better: "Cd…", proven: true })
// gives { kind: "capture-allowed", turn: 1, moves: 3, seeds: 10, … }. Every fact can be counted on the board.

/** Two lines of best play from one position, which begin with a worse move and with a better one. Stored as JSON. */
export interface Lines {
  readonly played: string;
  readonly better: string;
  /** Whether every move after the first is proven best. Both lines then go to the end of the game. */
  readonly proven: boolean;
}

export type ReasonKind = keyof typeof PATTERNS;

export interface Reason extends Facts {
  readonly kind: ReasonKind;
  /** The line in which the facts happen. */
  readonly line: "played" | "better";
}

/** The plainest reason that explains enough of the difference between the lines, or null if none does. */
export function reasonFor(game: Game, lines: Lines): Reason | null {
  const comparison = new Comparison(game, lines);
  const found = Object.entries(PATTERNS).flatMap(([kind, { line, find }]) => {
    const match = find(comparison);
    return match ? { weight: match.weight, reason: { kind: kind as ReasonKind, line, ...match.facts } } : [];
  });
  return found.toSorted((a, b) => b.weight - a.weight)[0]?.reason ?? null;
}

export function themeOf({ kind }: Reason): Theme {
  return PATTERNS[kind].theme;
}
