import { isPastOpening } from "../../engine/opening.js";
import type { Seat } from "../../kalah/board.js";
import { type Game, legalMoves, type Move, playAll, replay } from "../../kalah/game.js";
import { formatMoves, formatPosition } from "../../kalah/notation.js";
import { RULE_KEYS, type Rules } from "../../kalah/rules.js";
import type { Setup } from "../../kalah/setup.js";
import { withPicked } from "../games/terms-request.js";

/** A study board: one line of play, and a place in it. It is stored nowhere but in the board's buttons. */
export interface Study extends Setup {
  readonly moves: string;
  /** How many of the moves the board shows as played. The rest lie ahead. */
  readonly made: number;
  /** Moves that led to `startPosition` and were dropped, because the line was too long. */
  readonly skipped: number;
  readonly bottom: Seat;
}

/** A button's id has room for this many moves. */
export const MAX_MOVES = 130;
const KEPT_BEHIND = 60;
/** More moves than any first turn has are dropped, so that the rest of the line needs no opening rule. */
const FEWEST_DROPPED = 30;

export function gameAt(study: Study): Game {
  return replay(study, study.moves.slice(0, study.made));
}

/** Cuts a line that is too long down to the part around the board's position. */
function fitted(study: Study): Study {
  const { moves, made, skipped } = study;
  if (moves.length <= MAX_MOVES) return study;
  const dropped = made - KEPT_BEHIND;
  if (dropped < FEWEST_DROPPED) return { ...study, moves: moves.slice(0, MAX_MOVES) };
  return {
    ...study,
    startPosition: gameAt({ ...study, made: dropped }).position,
    moves: moves.slice(dropped, dropped + MAX_MOVES),
    made: KEPT_BEHIND,
    skipped: skipped + dropped,
  };
}

export function studyOf(game: Game, bottom: Seat, made: number = game.history.length): Study {
  const { rules, startPosition } = game;
  const moves = formatMoves(game);
  return fitted({ rules, startPosition, moves, made: Math.min(made, moves.length), skipped: 0, bottom });
}

/** A typed game is shown at its end. If it is the board's own line, the board stays where it is. */
export function withTyped(study: Study, game: Game): Study {
  const [before, after] = [study, game].map(
    ({ startPosition }) => startPosition && formatPosition(startPosition),
  );
  const isSame =
    before === after &&
    study.moves === formatMoves(game) &&
    RULE_KEYS.every((key) => study.rules[key] === game.rules[key]);
  return isSame ? study : studyOf(game, study.bottom);
}

/** The moves ahead are kept if this legal move is the first of them. */
export function withMove(study: Study, move: Move): Study {
  const { moves, made } = study;
  return fitted({
    ...study,
    moves: moves[made] === move ? moves : moves.slice(0, made) + move,
    made: made + 1,
  });
}

/** Changes the rules and goes back to the start, keeping as much of the line as the new rules allow. */
export function withRules(study: Study, change: Partial<Rules>): Study {
  const { rules } = withPicked({ rules: study.rules, dealt: false }, change);
  let game = replay({ rules, startPosition: study.startPosition });
  for (const move of study.moves) {
    if (!legalMoves(game).includes(move)) break;
    game = playAll(game, move);
  }
  return { ...study, rules, moves: formatMoves(game), made: 0 };
}

/** The set-up of a game that goes on from here. Before the first move that is the usual one, with its opening rule. */
export function setupFrom({ rules, position, stage }: Game): Setup {
  return { rules, startPosition: stage === "first-move" ? null : position };
}

/** Whether a swap is still to come, which a game from this position would not have. */
export function losesOpeningRule(game: Game): boolean {
  return game.stage !== "first-move" && !isPastOpening(game);
}
