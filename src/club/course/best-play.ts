import { readFileSync } from "node:fs";
import { bookKey, readBook } from "../../engine/book.js";
import { leadOf } from "../../engine/houses.js";
import type { Seat } from "../../kalah/board.js";
import type { Game, Move } from "../../kalah/game.js";
import { formatPosition } from "../../kalah/notation.js";

// What the lessons know of best play. It is all proven beforehand, so a lesson costs no search.

/** For each move of a position, best play from that move to the end of the game. */
export type LinesByMove = Readonly<Record<Move, string>>;

export const COURSE_FILE = new URL("../../../assets/course.json", import.meta.url);

let shipped: Readonly<Record<string, LinesByMove>> | undefined;

/** The position must be one that a learner can reach on the way to a win. */
export function linesAt({ position }: Game): LinesByMove {
  shipped ??= JSON.parse(readFileSync(COURSE_FILE, "utf8")) as Record<string, LinesByMove>;
  const lines = shipped[formatPosition(position)];
  if (!lines) throw new Error(`The course has no lines for ${formatPosition(position)}.`);
  return lines;
}

/** The margin by which `seat` wins with best play and no swap. The position must be in the first two turns. */
export function bookMargin(game: Game, seat: Seat): number {
  const [, gain, exact] = readBook().get(bookKey(game)) ?? [];
  if (gain === undefined || !exact) throw new Error(`The book lacks ${formatPosition(game.position)}.`);
  return leadOf(game.position, seat) + (game.position.turn === seat ? gain : -gain);
}
