import type { Game } from "../game.js";
import { Comparison, type LineName } from "./comparison.js";
import { DECISIVE, type Facts, firstTurn, type Pattern, winsAtOnce } from "./pattern.js";
import { SLOW_PATTERNS } from "./slow-patterns.js";
import { TACTICS } from "./tactics.js";
import type { Theme } from "./themes.js";

// Why one move is worse than another, read from the lines of best play that follow each:
//   reasonFor(game, { played: "Bba…", better: "Cd…", proven: true })
// gives { kind: "chain-capture", line: "played", turn: 1, moves: 2, seeds: 10 }. Every fact can be counted on the board.

/** Two lines of best play from one position, which begin with a worse move and with a better one. Stored as JSON. */
export interface Lines {
  readonly played: string;
  readonly better: string;
  /** Whether every move after the first is proven best. Both lines then go to the end of the game. */
  readonly proven: boolean;
}

const PATTERNS = { ...TACTICS, ...SLOW_PATTERNS };
export type ReasonKind = keyof typeof PATTERNS;

export interface Reason extends Facts {
  readonly kind: ReasonKind;
  /** Where the facts happen: in the played line they help the opponent, and in the better line the mover. */
  readonly line: LineName;
}

/** A reason must weigh this share of the seeds that the lines end apart, or it would be true but beside the point. */
const LEAST_SHARE = 1 / 10;

/** The plainest reason that explains enough of the difference between the lines, or null if none does. */
export function reasonFor(game: Game, lines: Lines): Reason | null {
  const comparison = new Comparison(game, lines);
  const found = (Object.entries(PATTERNS) as [ReasonKind, Pattern][]).flatMap(([kind, pattern]) => {
    if ((pattern.needsProof && !lines.proven) || comparison.hasSwap !== (kind === "swap")) return [];
    return (Object.keys(pattern.themes) as LineName[]).flatMap((line) => {
      const match = pattern.find(comparison, line);
      if (!match) return [];
      // How a turn wins the game matters more than anything slower.
      const wins = match.facts.turn === firstTurn(line) && winsAtOnce(comparison, line);
      return { weight: match.weight + (wins ? DECISIVE : 0), reason: { kind, line, ...match.facts } };
    });
  });
  const [best] = found.toSorted((a, b) => b.weight - a.weight);
  return best && best.weight >= comparison.gapAfter(Infinity) * LEAST_SHARE ? best.reason : null;
}

export function themeOf({ kind, line }: Reason): Theme {
  return (PATTERNS[kind] as Pattern).themes[line] as Theme;
}
