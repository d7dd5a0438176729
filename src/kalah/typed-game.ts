import type { Position } from "./board.js";
import { type Game, replay } from "./game.js";
import { type PositionProblem, parsePosition, SEAT_PATTERN } from "./notation.js";
import { fail, type Result, succeed } from "./result.js";
import type { Rules } from "./rules.js";
import { type MovesProblem, parseMoves } from "./typed-moves.js";
import { MAX_TEXT, tidy } from "./typed-text.js";

export type NotationProblem = PositionProblem | MovesProblem;

const POSITION_FIRST = new RegExp(String.raw`^((?:[^/]*/){3}\s?\d+(?:${SEAT_PATTERN}))(.*)$`, "isu");
/** Matches a row of counts next to a slash. Slashes may also separate moves, but never a whole row of numbers. */
const ROW_BY_SLASH = /(?:^|\/)[\s[(]*(?:\d+[\s,]+){4,}\d+[\s\])]*\/|\/[\s[(]*(?:\d+[\s,]+){5}\d/;

/** Reads a position, moves from the usual start, or a position and then moves. Blank text is the usual start. */
export function parseGame(rules: Rules, typed: string): Result<Game, NotationProblem> {
  const parts = splitGame(typed);
  if (!parts.ok) return parts;
  return parseMoves(replay({ rules, startPosition: parts.value.position }), parts.value.moves);
}

/** Reads the position that the text begins with, if any, and leaves the moves unread. */
export function splitGame(
  typed: string,
): Result<{ position: Position | null; moves: string }, NotationProblem> {
  const text = tidy(typed);
  if (text.length > MAX_TEXT) return fail({ code: "too-long" });
  const [, head = "", moves = ""] = POSITION_FIRST.exec(text) ?? [];
  // A dash alone does not make a position: "3/6/10/2-4" is moves.
  const found = /^[^/]*\d[\s,]+\d.*-$|\p{L}\)?$/su.test(head);
  if (!found && !ROW_BY_SLASH.test(text)) return succeed({ position: null, moves: text });
  const position = parsePosition(found ? head : text);
  return position.ok ? succeed({ position: position.value, moves: found ? moves : "" }) : position;
}
