import type { Seat } from "../kalah/board.js";
import type { Stage } from "../kalah/game.js";
import { type Game, legalMoves, type Move, playAll, SWAP } from "../kalah/game.js";
import type { Rules } from "../kalah/rules.js";
import { leadOf } from "./houses.js";

// The opening rules touch only the first turn, which is small enough to walk with the plain rules.
// Whatever values a position past it is passed in.

export interface Value {
  /** The mover's final store minus the other's. */
  readonly value: number;
  readonly exact: boolean;
}

export interface Analysis extends Value {
  readonly best: Move;
  /** Whether `best` is proven to win, which can be known without the value. */
  readonly wins?: boolean;
}

/** Values are defined for a game that is played out. The winner is the same either way. */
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

function isPastOpening({ stage, rules }: Game): boolean {
  return !AFFECTED_STAGES[rules.opening].includes(stage);
}

/** What a move is worth to whoever makes it, given what a position is worth to whoever is to move. */
export function valueOfMove(game: Game, move: Move, judge: (next: Game) => Value): Value {
  const next = playAll(game, move);
  const seat = game.position.turn as Seat;
  if (!next.position.turn) return { value: leadOf(next.position, seat), exact: true };
  const { value, exact } = judge(next);
  return { value: move !== SWAP && next.position.turn === seat ? value : 0 - value, exact };
}

export function throughOpening(game: Game, analyse: (open: Game) => Analysis): Analysis {
  if (isPastOpening(game)) return analyse(game);
  if (game.stage === "swap-offered") {
    const staying = analyse({ ...game, stage: "open" });
    return staying.value < 0 ? { best: SWAP, value: -staying.value, exact: staying.exact } : staying;
  }
  const options = legalMoves(game).map((best) => ({
    best,
    ...valueOfMove(game, best, (next) => throughOpening(next, analyse)),
  }));
  const chosen = options.reduce((best, option) => (option.value > best.value ? option : best));
  return { ...chosen, exact: options.every(({ exact }) => exact) };
}
