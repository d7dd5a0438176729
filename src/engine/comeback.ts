// Proves that a game's winner had been lost. Only the endgame counts: there a proof takes milliseconds without any
// table, and the second player is lost from the very first move of the usual game.

import type { Game } from "../kalah/game.js";
import { type Side, sideToMove } from "../kalah/sides.js";
import { statesOf } from "../kalah/states.js";
import type { Analyst } from "./analyst.js";
import { PROVEN_SEEDS } from "./hard-moves.js";
import { housesOf, leadOf, seedsInPlay } from "./houses.js";
import { isPastOpening } from "./opening.js";

export interface ComebackTask {
  readonly game: Game;
  readonly side: Side;
  /** What the pool plans for it. */
  readonly ms: number;
}

/** A smaller loss than this changes hands too easily for its reversal to be a feat. */
const CLEAR_LOSS = 4;

/** The endgame positions in which the side was to move, and had fewer seeds in its store. It needs no search. */
export function positionsBehind(game: Game, side: Side): Game[] {
  return statesOf(game).filter((state) => {
    const { position } = state;
    if (!position.turn || sideToMove(state) !== side || !isPastOpening(state)) return false;
    return (
      leadOf(position, position.turn) < 0 && seedsInPlay(housesOf(position, position.turn)) <= PROVEN_SEEDS
    );
  });
}

/** The proofs have no time limit, so a busy host gives the same answer. The last positions are the quickest. */
export function provesComeback(analyst: Analyst, { game, side }: ComebackTask): boolean {
  const provenValue = (state: Game): number =>
    analyst.analyse(state, { ms: Number.POSITIVE_INFINITY, goal: "proof" }).value;
  return positionsBehind(game, side)
    .reverse()
    .some((state) => provenValue(state) <= -CLEAR_LOSS);
}
