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
import { type Game, type IllegalReason, type Move, type MoveReport, play, SWAP } from "./game.js";
import { fail, type Result, succeed } from "./result.js";

/** About three times the seeds of the largest game, and small enough for any pit's count to fit in a byte. */
export const MAX_SEEDS = 255;

const TURNS = new Map<string, Seat | null>([
  ["S", "south"],
  ["N", "north"],
  ["-", null],
]);
const SEPARATORS = /[\s,;:.·/|>→_\-–—\u200b]/gu;

export function formatPosition({ pits, turn }: Position): string {
  const halves = SEATS.map((seat) => `${HOUSES[seat].map((house) => pits[house])}/${pits[STORE[seat]]}`);
  return `${halves.join("/")} ${turn ? turn.charAt(0).toUpperCase() : "-"}`;
}

export type PositionProblem =
  | { readonly code: "no-turn" | "parts" | "too-many-seeds" }
  | { readonly code: "row"; readonly seat: Seat; readonly houses: number }
  | { readonly code: "count"; readonly text: string };

export function parsePosition(text: string): Result<Position, PositionProblem> {
  const trimmed = text.trim();
  const turn = TURNS.get(trimmed.slice(-1).toUpperCase());
  if (turn === undefined) return fail({ code: "no-turn" });
  const parts = trimmed.slice(0, -1).split("/");
  if (parts.length !== 4) return fail({ code: "parts" });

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

export interface IllegalMove {
  /** The move's number, from 1. Separators are not counted. */
  readonly number: number;
  readonly move: string;
  readonly reason: IllegalReason;
  /** The game just before it. */
  readonly game: Game;
}

/** Plays moves as people type them: in any letter case, with or without separators. */
export function parseMoves(start: Game, text: string): Result<Game, IllegalMove> {
  let game = start;
  for (const [index, move] of [...text.normalize("NFKC").replace(SEPARATORS, "")].entries()) {
    const next = play(game, move);
    if (!next.ok) return fail({ number: index + 1, move, reason: next.error, game });
    game = next.value;
  }
  return succeed(game);
}
