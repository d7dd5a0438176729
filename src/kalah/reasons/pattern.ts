import { winnerOf } from "../ending.js";
import { type Comparison, type LineName, otherLine } from "./comparison.js";
import type { TurnFacts } from "./line.js";
import type { Theme } from "./themes.js";

/** What a reason says. A pattern fills in those that its sentence uses. */
export interface Facts {
  /** The turn of the line in which it happens, from 0. The even turns are the mover's. */
  readonly turn: number;
  readonly seeds?: number;
  readonly moves?: number;
  /** The number of moves in the other line's turn. */
  readonly other?: number;
}

export interface Match {
  readonly facts: Facts;
  /** About how many seeds it explains, with less for what is further off. The heaviest match is the reason. */
  readonly weight: number;
}

/** Something that one line gets its gainer, and the other line does not. */
export interface Pattern {
  /** The lines in which to look for it, each with the theme that it has there. */
  readonly themes: Readonly<Partial<Record<LineName, Theme>>>;
  /** What happens in the first round can be said of any line, but what comes later only of a proven one. */
  readonly needsProof?: true;
  find(comparison: Comparison, line: LineName): Match | null;
}

/** The least difference between the lines that is worth a sentence, in seeds. */
export const LEAST = 2;
/** Outweighs any count of seeds. */
export const DECISIVE = 100;
/** What a gain weighs for each round that it lies ahead, and at least. */
const FADING = 0.75;
const FAINTEST = 0.2;

export function match(weight: number, facts: Facts): Match {
  return { weight, facts };
}

/** The turn in which a line's gainer first moves. */
export function firstTurn(line: LineName): number {
  return line === "better" ? 0 : 1;
}

/** Whether a line's gainer wins in their first turn, and does not in the other line. */
export function winsAtOnce(comparison: Comparison, line: LineName): boolean {
  const turn = firstTurn(line);
  const isWon = ({ after }: TurnFacts): boolean => winnerOf(after.position) === comparison.gainerIn(line);
  const facts = comparison[line][turn];
  return facts !== undefined && isWon(facts) && !comparison[otherLine(line)].slice(0, turn + 2).some(isWon);
}

/** The weight of seeds that are gained in this turn. */
export function faded(seeds: number, turn: number): number {
  return seeds * Math.max(FADING ** Math.floor(turn / 2), FAINTEST);
}

/** Of `more` seeds gained in a turn, those that the next turn does not win straight back. */
export function lasting(comparison: Comparison, turn: number, more: number): number {
  return Math.min(more, (comparison.gapAfter(turn) + comparison.gapAfter(turn + 1)) / 2);
}
