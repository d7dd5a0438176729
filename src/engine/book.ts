import { readFileSync } from "node:fs";
import { HOUSES, otherSeat, type Seat, seedsIn } from "../kalah/board.js";
import type { Game } from "../kalah/game.js";
import { variantOf } from "./houses.js";

/** Sowing `house` (0 to 5) gains the mover at least `gain` seeds. If `exact`, no move gains more. */
export type BookEntry = readonly [house: number, gain: number, exact: boolean];
export type Book = ReadonlyMap<string, BookEntry>;

export const BOOK_FILE = new URL("../../assets/book.json", import.meta.url);

export function bookKey({ rules, position }: Game): string {
  const mover = position.turn as Seat;
  const houses = [...HOUSES[mover], ...HOUSES[otherSeat(mover)]].map((house) =>
    seedsIn(position.pits, house),
  );
  return `${variantOf(rules)}:${houses}`;
}

let shipped: Book | undefined;

export function readBook(): Book {
  shipped ??= new Map(Object.entries(JSON.parse(readFileSync(BOOK_FILE, "utf8"))));
  return shipped;
}

/** Whether the position is one of the first turns, whose exact values the book holds. */
export function isInBook(game: Game): boolean {
  return game.position.turn !== null && readBook().get(bookKey(game))?.[2] === true;
}
