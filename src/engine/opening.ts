import type { Seat } from "../kalah/board.js";
import type { Stage } from "../kalah/game.js";
import { type Game, legalMoves, type Move, playAll, SWAP } from "../kalah/game.js";
import type { Rules } from "../kalah/rules.js";
import { leadOf } from "./houses.js";

// The opening rules affect only the first turn, which is small enough to search in full with the code in
// src/kalah. The caller passes in the function that analyses positions after the opening.

export interface Value {
  /** The mover's final store minus the other's. */
  readonly value: number;
  readonly exact: boolean;
}

export interface Analysis extends Value {
  readonly best: Move;
  /** Whether `best` is proven to win, which can be known without the value. */
  readonly wins?: boolean;
  /** The value is proven to lie between `lower` and `upper`. Both are absent while an opening rule applies. */
  readonly lower?: number;
  readonly upper?: number;
}

/** The same game without the early end at a majority, which is how values are defined. The winner is the same. */
export function playedOut(game: Game): Game {
  return { ...game, rules: { ...game.rules, finish: "play-out" } };
}

/** The stages in which each opening rule can still change the play. */
const AFFECTED_STAGES: Readonly<Record<Rules["opening"], readonly Stage[]>> = {
  free: [],
  pie: ["first-move", "first-turn", "swap-offered"],
  "no-store": ["first-move"],
  "no-repeat": ["first-move"],
};

export function isPastOpening({ stage, rules }: Game): boolean {
  return !AFFECTED_STAGES[rules.opening].includes(stage);
}

/**
 * A move's value for the player who makes it. `valueOfPosition` gives a position's value for the player to
 * move.
 */
export function valueOfMove(game: Game, move: Move, valueOfPosition: (next: Game) => Value): Value {
  const next = playAll(game, move);
  const seat = game.position.turn as Seat;
  if (!next.position.turn) return { value: leadOf(next.position, seat), exact: true };
  const { value, exact } = valueOfPosition(next);
  return { value: move !== SWAP && next.position.turn === seat ? value : 0 - value, exact };
}

export function analyseWithOpeningRule(game: Game, analyse: (pastOpening: Game) => Analysis): Analysis {
  if (isPastOpening(game)) return analyse(game);
  if (game.stage === "swap-offered") {
    const { best, value, exact, wins } = analyse({ ...game, stage: "open" });
    return value < 0 ? { best: SWAP, value: -value, exact } : { best, value, exact, wins };
  }
  const options = legalMoves(game).map((best) => ({
    best,
    ...valueOfMove(game, best, (next) => analyseWithOpeningRule(next, analyse)),
  }));
  const chosen = options.reduce((best, option) => (option.value > best.value ? option : best));
  return { ...chosen, exact: options.every(({ exact }) => exact) };
}
