// Finds the positions of a game in which the best move was hard to find: counting seeds a few moves ahead leads to a
// worse move, and most moves are not the best. Every search here has a fixed size, so all hosts give the same answer.

import { type Seat, STORE, seedsIn } from "../kalah/board.js";
import { canTakeMajority } from "../kalah/finish.js";
import { type Game, legalMoves, type Move } from "../kalah/game.js";
import { formatMoves } from "../kalah/notation.js";
import { type Side, sideToMove } from "../kalah/sides.js";
import { statesOf } from "../kalah/states.js";
import type { Analyst } from "./analyst.js";
import { bookKey, isInBook } from "./book.js";
import { Budget } from "./budget.js";
import { UNITS_PER_SEED } from "./evaluation.js";
import { type Houses, housesOf, leadOf, seedsInPlay, variantOf } from "./houses.js";
import { LookAhead } from "./look-ahead.js";
import { isPastOpening, playedOut, valueOfMove } from "./opening.js";
import { Search } from "./search.js";

export interface HardMove {
  /** The same for the same houses, in any game. */
  readonly position: string;
  /** Whether the player made a best move. */
  readonly found: boolean;
  /** Whether the value of every move there is proven, and not estimated. */
  readonly proven: boolean;
}

export interface HardMovesTask {
  readonly game: Game;
  readonly side: Side;
  /** The task starts no further position after this long. That decides where it stops, and never what it finds. */
  readonly ms: number;
  /** The index of the first move to judge. */
  readonly from: number;
}

export interface JudgedMoves {
  readonly hard: readonly HardMove[];
  /** The `from` of the next task, or null if the game is done. */
  readonly next: number | null;
}

/** The first moves, which people can know by heart. There are many deals, so less of each is learnt. */
const OPENING_MOVES = { even: 6, dealt: 2 };
/** How many moves ahead a casual and a careful player count. */
const COUNTING_DEPTHS = [2, 5];
/** With at most this many seeds in play, a proof is quick under any rules, even without an endgame table. */
export const PROVEN_SEEDS = 24;
/** With more seeds, each move gets a search of this size. */
const ESTIMATE_NODES = 8000;
const ESTIMATE_TABLE_BITS = 14;
/** A move within BEST_WITHIN seeds of the best is as good, and one WORSE_BY below it is worse. Between them lies noise. */
const BEST_WITHIN = 0.75;
const WORSE_BY = 1.5;

// The analyst's own estimates depend on the clock and on what it has searched before, so these have their own search.
const budget = new Budget((nodes) => nodes);
const search = new Search(budget, ESTIMATE_TABLE_BITS);

export function findHardMoves(
  analyst: Analyst,
  { game, side, ms, from }: HardMovesTask,
  now: () => number = () => performance.now(),
): JudgedMoves {
  const end = now() + ms;
  const [states, moves] = [statesOf(game), formatMoves(game)];
  const hard: HardMove[] = [];
  for (let index = from; index < moves.length; index++) {
    const state = states[index] as Game;
    if (sideToMove(state) !== side || isOpening(state) || isDecided(state)) continue;
    const judged = judge(analyst, playedOut(state), moves.charAt(index));
    if (judged) hard.push(judged);
    if (now() >= end) return { hard, next: index + 1 };
  }
  return { hard, next: null };
}

function isOpening(game: Game): boolean {
  const isEarly = game.history.length < OPENING_MOVES[game.startPosition ? "dealt" : "even"];
  return isEarly || !isPastOpening(game) || isInBook(game);
}

/** Whether a store holds most of the seeds or is about to, so that nobody has a reason to look for the best move. */
function isDecided(game: Game): boolean {
  const { pits } = game.position;
  const half = pits.reduce((sum, seeds) => sum + seeds, 0) / 2;
  return canTakeMajority(game) || Object.values(STORE).some((store) => seedsIn(pits, store) > half);
}

/** Null unless the position is hard. That never depends on the move played. */
function judge(analyst: Analyst, game: Game, played: Move): HardMove | null {
  const moves = legalMoves(game);
  if (moves.length < 2) return null;
  const proven = seedsInPlay(housesOf(game.position, game.position.turn as Seat)) <= PROVEN_SEEDS;
  const losses = proven ? provenLosses(analyst, game) : estimatedLosses(analyst, game);
  const best = moves.filter((_, index) => (losses[index] as number) <= BEST_WITHIN);
  const lookAhead = new LookAhead(variantOf(game.rules), null);
  const misleads = (depth: number): boolean =>
    lossesBy(game, (houses) => lookAhead.valueOf(houses, depth - 1) / UNITS_PER_SEED).every(
      (counted, index) => counted > 0 || (losses[index] as number) >= WORSE_BY,
    );
  const isHard = best.length <= moves.length / 2 && COUNTING_DEPTHS.some(misleads);
  return isHard ? { position: bookKey(game), found: best.includes(played), proven } : null;
}

/** How many seeds each legal move is below the best. `gainOf` values the position after a move, for its mover. */
function lossesBy(game: Game, gainOf: (houses: Houses, next: Game, lead: number) => number): number[] {
  const values = legalMoves(game).map(
    (move) =>
      valueOfMove(game, move, (next) => {
        const seat = next.position.turn as Seat;
        const lead = leadOf(next.position, seat);
        return { value: lead + gainOf(housesOf(next.position, seat), next, lead), exact: false };
      }).value,
  );
  return values.map((value) => Math.max(...values) - value);
}

function provenLosses(analyst: Analyst, game: Game): number[] {
  return lossesBy(
    game,
    (_houses, next, lead) =>
      analyst.analyse(next, { ms: Number.POSITIVE_INFINITY, goal: "proof" }).value - lead,
  );
}

function estimatedLosses(analyst: Analyst, game: Game): number[] {
  search.use(variantOf(game.rules), analyst.weightsFor(game));
  search.clear();
  return lossesBy(game, (houses) => {
    budget.nodes = 0;
    budget.setDeadline(ESTIMATE_NODES);
    return search.estimate(houses).gain;
  });
}
