import { type Game, legalMoves, type Move } from "../kalah/game.js";
import { formatMove } from "../kalah/notation.js";
import type { Lines } from "../kalah/reasons/reasons.js";
import { seatOf, sideToMove } from "../kalah/sides.js";
import { statesOf } from "../kalah/states.js";
import { housesOf, leadOf, seedsInPlay } from "./houses.js";
import { playedOut } from "./opening.js";

/** What is known of one position of a reviewed game. Stored as JSON. Values are the first side's, played out. */
export interface Finding {
  /** The position's value is proven to lie between `lower` and `upper`. */
  readonly lower: number;
  readonly upper: number;
  /** The value found by the longest search of this position alone, without regard to the moves that followed. */
  readonly estimate: number;
  /** Null until the position has been searched. */
  readonly best: Move | null;
  /** Whether the value is proven, and `best` is proven to reach it. */
  readonly solved: boolean;
  /** Whether the last two searches named the same move. */
  readonly steady: boolean;
  readonly estimateMs: number;
  readonly proofMs: number;
  /** The move played beside a better one, or if it was best, beside the most tempting other. */
  readonly lines?: Lines;
}

/** A position of the game as if it were played to the last seed. */
export interface Step {
  readonly game: Game;
  /** Multiplying by this turns the first side's value into the mover's, and back. */
  readonly sign: 1 | -1;
  /** The move that was played from here, or null in the last position. */
  readonly played: Move | null;
  readonly forced: boolean;
}

export function stepsOf(game: Game): Step[] {
  const moves = game.history.map(formatMove);
  return statesOf(playedOut(game)).map((state, made) => ({
    game: state,
    sign: sideToMove(state) === "second" ? -1 : 1,
    played: moves[made] ?? null,
    forced: legalMoves(state).length === 1,
  }));
}

/** What is known without a search. */
export function blankFinding({ game }: Step): Finding {
  const { position } = game;
  const lead = leadOf(position, seatOf(game, "first"));
  const seeds = position.turn ? seedsInPlay(housesOf(position, position.turn)) : 0;
  return {
    lower: lead - seeds,
    upper: lead + seeds,
    estimate: lead,
    best: null,
    solved: !position.turn,
    steady: false,
    estimateMs: 0,
    proofMs: 0,
  };
}

export function isExact({ lower, upper }: Finding): boolean {
  return lower === upper;
}

/** The least and the most that the player with this sign is proven to get. */
export function boundsFor(sign: Step["sign"], { lower, upper }: Finding): [least: number, most: number] {
  return sign > 0 ? [lower, upper] : [0 - upper, 0 - lower];
}

/** Adds proven bounds on the value for the player with this sign. */
export function narrowed(finding: Finding, sign: Step["sign"], least: number, most: number): Finding {
  const [lower, upper] = sign > 0 ? [least, most] : [0 - most, 0 - least];
  return { ...finding, lower: Math.max(finding.lower, lower), upper: Math.min(finding.upper, upper) };
}

/** The value nearest to `value` that lies within the proven bounds. */
export function within({ lower, upper }: Finding, value: number): number {
  return Math.min(Math.max(value, lower), upper);
}

/** Carries proofs along the game: no move raises the mover's value, and a forced or best one keeps it. */
export function shareBounds(steps: readonly Step[], known: readonly Finding[]): Finding[] {
  const findings = [...known];
  const moves = [...steps.keys()].slice(0, -1);
  for (const index of [...moves.toReversed(), ...moves]) {
    const { sign, played, forced } = steps[index] as Step;
    const [before, after] = findings.slice(index) as [Finding, Finding];
    const keeps = forced || (before.solved && before.best === played);
    const [least, most] = boundsFor(sign, before);
    const [leastAfter, mostAfter] = boundsFor(sign, after);
    const next = narrowed(before, sign, leastAfter, keeps ? mostAfter : most);
    const playedBest = isExact(next) && (keeps || leastAfter === boundsFor(sign, next)[1]);
    findings[index] = playedBest ? { ...next, best: played, solved: true } : next;
    findings[index + 1] = narrowed(after, sign, keeps ? least : leastAfter, most);
  }
  return findings;
}
