import { readFileSync } from "node:fs";
import { HOUSES, otherSeat, type Seat, seedsIn } from "../kalah/board.js";
import type { Game } from "../kalah/game.js";
import { variantOf } from "./houses.js";

/** By this house, counted from 0, the mover gains at least `gain`; if `exact`, no move gains more. */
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

export function readBook(): Book {
  return new Map(Object.entries(JSON.parse(readFileSync(BOOK_FILE, "utf8"))));
}
