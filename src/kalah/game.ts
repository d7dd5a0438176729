import {
  evenStart,
  HOUSES,
  houseOf,
  letterOf,
  otherSeat,
  type Pit,
  type Position,
  type Seat,
  STORE,
  seedsIn,
  seedsInRow,
} from "./board.js";
import { type Ending, passTurnOrEnd } from "./ending.js";
import { fail, type Result, succeed } from "./result.js";
import type { Rules } from "./rules.js";
import type { Setup } from "./setup.js";
import { type Capture, type Relay, sow } from "./sowing.js";

/** A house's letter, or the pie swap. */
export type Move = string;
export const SWAP: Move = "*";

/** How far the opening has come, for the `opening` rule. "open" means that the opening is over. */
export type Stage = "first-move" | "first-turn" | "swap-offered" | "open";

export interface SowReport {
  readonly kind: "sow";
  readonly seat: Seat;
  readonly house: Pit;
  /** The pit that each seed fell in, in order, through all the relays. */
  readonly sown: readonly Pit[];
  readonly landing: Pit;
  /** Empty except in avalanche. */
  readonly relays: readonly Relay[];
  /**
   * Whether the mover moves again. A last seed in the store is not enough if the game ends or a rule forbids
   * it.
   */
  readonly extraMove: boolean;
  readonly capture: Capture | null;
}

/** What a move did, so that no view has to work it out again. */
export type MoveReport = SowReport | { readonly kind: "swap"; readonly seat: Seat };

export interface Game extends Setup {
  readonly position: Position;
  readonly stage: Stage;
  readonly history: readonly MoveReport[];
  /** How the game ended on the board, or null while it goes on. */
  readonly ending: Ending | null;
}

export type IllegalReason =
  "game-over" | "no-such-house" | "empty-house" | "must-feed" | "no-store" | "no-swap";

/** The game after `moves`, which are known to be legal. Every game is made here, new or stored. */
export function replay({ rules, startPosition }: Setup, moves: Iterable<Move> = []): Game {
  const position = startPosition ?? evenStart(rules.seeds);
  // A custom starting position may already be a finished game.
  const settled = position.turn
    ? passTurnOrEnd(position.pits, position.turn, rules)
    : { position, ending: null };
  const stage = startPosition ? "open" : "first-move";
  return playAll({ rules, startPosition, ...settled, stage, history: [] }, moves);
}

/** A new game from the usual start, with `rules.seeds` in every house. */
export function newGame(rules: Rules): Game {
  return replay({ rules, startPosition: null });
}

/** The legal moves in sowing order, with the swap last. */
export function legalMoves(game: Game): Move[] {
  const { turn } = game.position;
  if (!turn) return [];
  const houses = HOUSES[turn].filter((house) => isPlayable(game, house)).map(letterOf);
  return game.stage === "swap-offered" ? [...houses, SWAP] : houses;
}

/** Whether the side to move may sow this house. */
export function isPlayable(game: Game, house: Pit): boolean {
  const { turn } = game.position;
  return turn !== null && HOUSES[turn].includes(house) && !whyIllegal(game, turn, house);
}

/** Plays one move. Its letter may be in either case, because the side to move is known. */
export function play(game: Game, move: Move): Result<Game, IllegalReason> {
  const seat = game.position.turn;
  if (!seat) return fail("game-over");
  if (move === SWAP) {
    if (game.stage !== "swap-offered") return fail("no-swap");
    return succeed({ ...game, stage: "open", history: [...game.history, { kind: "swap", seat }] });
  }
  const house = houseOf(seat, move);
  if (house === undefined) return fail("no-such-house");
  const illegal = whyIllegal(game, seat, house);
  return illegal ? fail(illegal) : succeed(sowHouse(game, seat, house));
}

/** Plays moves that are known to be legal, such as stored ones, and throws if one is not. */
export function playAll(game: Game, moves: Iterable<Move>): Game {
  let current = game;
  for (const move of moves) {
    const next = play(current, move);
    if (!next.ok) throw new Error(`Move ${current.history.length + 1} (${move}) is illegal: ${next.error}`);
    current = next.value;
  }
  return current;
}

function whyIllegal(
  { position: { pits }, rules, stage }: Game,
  seat: Seat,
  house: Pit,
): IllegalReason | null {
  const seedsPastStore = (from: Pit): number => seedsIn(pits, from) - (STORE[seat] - from);
  if (seedsIn(pits, house) === 0) return "empty-house";
  if (rules.opening === "no-store" && stage === "first-move" && seedsPastStore(house) === 0)
    return "no-store";
  const opponentNeedsSeeds = rules.ending === "feeding" && seedsInRow(pits, otherSeat(seat)) === 0;
  if (
    opponentNeedsSeeds &&
    seedsPastStore(house) <= 0 &&
    HOUSES[seat].some((other) => seedsPastStore(other) > 0)
  ) {
    return "must-feed";
  }
  return null;
}

function sowHouse(game: Game, seat: Seat, house: Pit): Game {
  const { rules, startPosition, stage } = game;
  const { pits, sown, landing, relays, capture } = sow(game.position.pits, seat, house, rules.capture);
  const again = landing === STORE[seat] && !(rules.opening === "no-repeat" && stage === "first-move");
  const { position, ending } = passTurnOrEnd(pits, again ? seat : otherSeat(seat), rules);
  const extraMove = position.turn === seat;
  const report: SowReport = { kind: "sow", seat, house, sown, landing, relays, extraMove, capture };
  // A game is replayed for every click, and a spread would allocate three times as much.
  const history = game.history.concat(report);
  return { rules, startPosition, position, ending, stage: nextStage(game, again), history };
}

function nextStage({ rules, stage }: Game, again: boolean): Stage {
  if (stage === "open" || stage === "swap-offered") return "open";
  if (again) return "first-turn";
  return rules.opening === "pie" ? "swap-offered" : "open";
}
