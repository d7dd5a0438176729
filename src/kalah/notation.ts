import {
  HOUSES,
  HOUSES_PER_ROW,
  letterOf,
  type Position,
  SEATS,
  type Seat,
  STORE,
  seedsInAll,
} from "./board.js";
import { type Game, type Move, type MoveReport, SWAP } from "./game.js";
import { SEAT_NAME } from "./move-words.js";
import { fail, type Result, succeed } from "./result.js";
import { MAX_TEXT, numbersIn, tidy } from "./typed-text.js";

export { parseMoves } from "./typed-moves.js";

/** The most seeds in a typed position: about three times the largest game, while any pit's count still fits a byte. */
export const MAX_SEEDS = 255;

/** Shown wherever a position is refused. */
export const EXAMPLE_POSITION = "4,4,0,5,5,0/2/5,5,5,5,4,4/0 N";

/** A seat's letter, or its name in one of the bot's languages. */
const SEAT_WORD = `${SEAT_NAME}|s|n`;
/** What follows the last count: a seat, or a dash for a finished game. */
export const SEAT_PATTERN = String.raw`[\s,;:(-]{0,3}(?:${SEAT_WORD})(?: to (?:move|play))?\)?|\s?-`;
const SEAT_AT_END = new RegExp(String.raw`(?<!\p{L})(?:${SEAT_PATTERN})[ .]?$`, "iu");

export function formatPosition({ pits, turn }: Position): string {
  const halves = SEATS.map((seat) => `${HOUSES[seat].map((house) => pits[house])}/${pits[STORE[seat]]}`);
  return `${halves.join("/")} ${turn ? turn.charAt(0).toUpperCase() : "-"}`;
}

export type PositionProblem =
  | { readonly code: "no-turn" | "parts" | "layout" | "too-many-seeds" | "too-long" }
  | { readonly code: "row"; readonly seat: Seat; readonly houses: number }
  | { readonly code: "count"; readonly text: string };

export function parsePosition(text: string): Result<Position, PositionProblem> {
  const tidied = tidy(text);
  if (tidied.length > MAX_TEXT) return fail({ code: "too-long" });
  const ending = SEAT_AT_END.exec(tidied);
  const parts = tidied.slice(0, ending?.index).split("/");
  if (parts.length !== 4)
    return fail({ code: numbersIn(tidied).length >= 2 * HOUSES_PER_ROW ? "layout" : "parts" });
  if (!ending) return fail({ code: "no-turn" });
  const initial = /[sn]/i.exec(ending[0])?.[0].toLowerCase();
  const turn = SEATS.find((seat) => seat.charAt(0) === initial) ?? null;

  const cells: string[] = [];
  for (const [index, seat] of SEATS.entries()) {
    const [row = "", store = ""] = parts.slice(index * 2).map((part) => part.trim());
    const houses = row.split(/\s*,\s*|\s+/);
    if (houses.length !== HOUSES_PER_ROW) return fail({ code: "row", seat, houses: houses.length });
    cells.push(...houses, store);
  }
  const bad = cells.find((cell) => !/^\d+$/.test(cell));
  if (bad !== undefined) return fail({ code: "count", text: bad });
  const pits = cells.map(Number);
  return seedsInAll(pits) > MAX_SEEDS ? fail({ code: "too-many-seeds" }) : succeed({ pits, turn });
}

export function formatMove(report: MoveReport): Move {
  return report.kind === "swap" ? SWAP : letterOf(report.house);
}

export function formatMoves(game: Game): string {
  return game.history.map(formatMove).join("");
}
