import { letterOf, ownerOf, seedsInAll } from "./board.js";
import { isCountList, resemblesCountList } from "./count-lists.js";
import { type Game, type IllegalReason, play } from "./game.js";
import {
  isNumber,
  type MoveToken,
  type TurnNumberProblem,
  tokensOf,
  withoutTurnNumbers,
} from "./move-tokens.js";
import { type SeatLabel, withoutWords } from "./move-words.js";
import { fail, type Result, succeed } from "./result.js";
import { firstSeat } from "./setup.js";
import { MAX_TEXT, tidy } from "./typed-text.js";

export interface IllegalMove {
  readonly code: "illegal";
  /** The move's number, from 1. Separators and turn numbers are not counted. */
  readonly number: number;
  /** The move as it was typed. */
  readonly move: string;
  /** "other-row" is for a number that names a house of the side that is not to move. */
  readonly reason: IllegalReason | "other-row";
  /** The game just before the move. */
  readonly game: Game;
}

export type MovesProblem =
  | IllegalMove
  | TurnNumberProblem
  /** "cut-off" is for the end of a long line, which boards print after an ellipsis. */
  | { readonly code: "too-long" | "layout" | "cut-off" }
  /** A seat's name before a move of the other seat. */
  | { readonly code: "seat"; readonly text: string }
  /** "numbering" is for a 0 or a 7, "mixed" for a number among letters, "digits" for what may be one move or several. */
  | { readonly code: "numbering" | "mixed" | "digits"; readonly text: string };

const DRAW = /(?<!\d)1[/⁄]2 ?- ?1[/⁄]2\.?$/;
const WIN = /(?<!\d)(?:1 ?- ?0|0 ?- ?1)\.?$/;

/** Plays moves as people type them. docs/notation.md lists what is read, and what is refused as unclear. */
export function parseMoves(start: Game, typed: string): Result<Game, MovesProblem> {
  const tidied = tidy(typed);
  if (tidied.length > MAX_TEXT) return fail({ code: "too-long" });
  // Leading dots mean that moves were cut off, unless North begins: then they stand for South's missing turn.
  if (tidied.startsWith("...") && start.position.turn === "south") return fail({ code: "cut-off" });
  const { text, labels } = withoutWords(tidied);
  const played = parseBareMoves(start, text);
  const wrong = played.ok && labels.find((label) => !fits(label, start, played.value));
  return wrong ? fail({ code: "seat", text: wrong.text }) : played;
}

function fits({ seat, index }: SeatLabel, start: Game, { history, position }: Game): boolean {
  return seat === (history[start.history.length + index]?.seat ?? position.turn);
}

function parseBareMoves(start: Game, whole: string): Result<Game, MovesProblem> {
  const lettered = /[a-f]/i.test(whole);
  // A final "1-0" is a result only after lettered moves. After numbers it may be two moves, numbered from 0.
  const text = (lettered ? whole.replace(WIN, "") : whole).replace(DRAW, "");
  const seeds = seedsInAll(start.position.pits);
  const numbered = /^\(?1(?:\)|[.:]\s)/.test(text);
  if (!lettered && !numbered && isCountList(text, seeds)) return fail({ code: "layout" });

  const tokens = tokensOf(text.replace(/^\[(.*)\]$/s, "$1"));
  const moves = withoutTurnNumbers(tokens, lettered, start.stage === "first-move");
  const played = moves.ok ? playTokens(start, moves.value, lettered) : moves;
  return !played.ok && !numbered && resemblesCountList(text, seeds) ? fail({ code: "layout" }) : played;
}

function playTokens(
  start: Game,
  tokens: readonly MoveToken[],
  lettered: boolean,
): Result<Game, MovesProblem> {
  const numbers = tokens.filter(isNumber).map(({ text }) => text);
  const problem = numberProblem(numbers, lettered);
  if (problem) return fail(problem);
  const bothRows = numbers.some(isNorthHouse);

  let game = start;
  for (const token of tokens) {
    const { turn } = game.position;
    if (token.reply && turn === "south" && firstSeat(game) === "south")
      return fail({ code: "turn-number", text: token.reply });
    for (const move of bothRows ? [token.text] : token.text) {
      // Where moves are separated, joined digits must all belong to one turn. So "3 14" is refused as another
      // numbering.
      if (numbers.length > 1 && game.position.turn && game.position.turn !== turn)
        return fail({ code: "digits", text: token.text });
      const next = isNumber(token) ? playNumber(game, Number(move), bothRows) : play(game, move);
      if (!next.ok) {
        const number = game.history.length - start.history.length + 1;
        return fail({ code: "illegal", number, move, reason: next.error, game });
      }
      game = next.value;
    }
  }
  return succeed(game);
}

/** Whether this is a North house in the numbering of published games: 1-6 and 8-13, with 7 and 14 for the stores. */
export function isNorthHouse(text: string): boolean {
  return /^(?:8|9|1[0-3])$/.test(text);
}

function numberProblem(numbers: readonly string[], lettered: boolean): MovesProblem | null {
  const [first] = numbers;
  if (lettered && first) return { code: "mixed", text: first };
  const others = numbers.filter((text) => !isNorthHouse(text));
  const foreign = others.find((text) => /[07]/.test(text.replaceAll("10", "")));
  if (foreign) return { code: "numbering", text: foreign };
  // Joined digits are refused if houses may have two digits, because there is no telling where to split them.
  const bothRows = others.length < numbers.length;
  const joined = others.find((text) => text.length > 1 && (bothRows || /[089]/.test(text)));
  return joined ? { code: "digits", text: joined } : null;
}

function playNumber(game: Game, number: number, bothRows: boolean): Result<Game, IllegalMove["reason"]> {
  const { turn } = game.position;
  const pit = number - 1;
  return bothRows && turn && ownerOf(pit) !== turn ? fail("other-row") : play(game, letterOf(pit));
}
