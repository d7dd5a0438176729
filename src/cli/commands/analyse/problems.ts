import { legalMoves, SWAP } from "../../../kalah/game.js";
import { EXAMPLE_POSITION, MAX_SEEDS } from "../../../kalah/notation.js";
import type { NotationProblem } from "../../../kalah/typed-game.js";
import type { IllegalMove } from "../../../kalah/typed-moves.js";
import { MAX_TEXT } from "../../../kalah/typed-text.js";

const MAX_QUOTED = 40;
const LAYOUT = `A position is A,B,C,D,E,F/G/a,b,c,d,e,f/g and then S or N, as in "${EXAMPLE_POSITION}".`;

const WHY_ILLEGAL: Record<IllegalMove["reason"], string> = {
  "game-over": "the game is already over",
  "no-such-house":
    "a move is a letter from A to F, a number from 1 to 6, or * for the pie swap (the word swap will do)",
  "empty-house": "that house is empty",
  "must-feed": "the opponent's row is empty, and under the feeding rule the move must sow into it",
  "no-store": "under the no-store opening the first move may not end in the store",
  "no-swap": "a swap is offered only under the pie rule, once, right after South's first turn",
  "other-row":
    "that house is not the mover's, since in a text with any of 8-13, 1-6 are A-F and 8-13 are a-f",
};

/** The caller's value for an error message, cut short. */
export function quoted(value: unknown): string {
  const json = JSON.stringify(value);
  return json.length > MAX_QUOTED ? `${json.slice(0, MAX_QUOTED)}…` : json;
}

export function describeProblem(problem: NotationProblem): string {
  switch (problem.code) {
    case "no-turn":
      return `Bad position: it must end in S or N for the side to move, or - when the game is over. ${LAYOUT}`;
    case "parts":
      return `Bad position: it needs four parts between slashes. ${LAYOUT}`;
    case "layout":
      return `Bad position: this looks like a list of counts in another layout. ${LAYOUT} If these are moves, write them as letters.`;
    case "row":
      return `Bad position: the ${problem.seat} row needs 6 houses, not ${problem.houses}. ${LAYOUT}`;
    case "count":
      return `Bad position: ${quoted(problem.text)} is not a whole number of seeds. ${LAYOUT}`;
    case "too-many-seeds":
      return `Bad position: it holds more than ${MAX_SEEDS} seeds.`;
    case "too-long":
      return `The position or the moves are longer than ${MAX_TEXT} characters.`;
    case "numbering":
      return `Bad moves: ${quoted(problem.text)} belongs to another numbering, since ours has no 0 or 7. Use 1-6 for the mover's houses in sowing order, or 1-6 for A-F and 8-13 for a-f.`;
    case "mixed":
      return `Bad moves: the number ${quoted(problem.text)} stands among letters. Write all moves as letters or all as numbers, and put a dot after a turn number, as in "1. CF b 2. A".`;
    case "digits":
      return `Bad moves: ${quoted(problem.text)} is no house. If it is several moves, separate them, as in "3 6 10".`;
    case "turn-number":
      return `Bad moves: ${quoted(problem.text)} does not fit as a turn number here. Count the turns up from 1, as in "1. CF b 2. A", or separate the moves by spaces alone.`;
    case "cut-off":
      return "Bad moves: they begin with dots, so the first ones are missing. Give them all, or the position that they start from.";
    case "seat":
      return `Bad moves: ${quoted(problem.text)} stands where that side is not to move.`;
    case "illegal": {
      const legal = legalMoves(problem.game).join(", ").replace(SWAP, `${SWAP} (the swap)`);
      return `Move ${problem.number} (${problem.move}) is illegal: ${WHY_ILLEGAL[problem.reason]}.${legal && ` Legal: ${legal}.`}`;
    }
  }
}
