import {
  letterOf,
  otherSeat,
  type Pit,
  type Position,
  type Seat,
  STORE,
  seedsIn,
} from "../../kalah/board.js";
import { onScreen } from "./board-layout.js";
import { lines } from "./text.js";

export const SEAT_SQUARES: Readonly<Record<Seat, string>> = { south: "🟦", north: "🟥" };

/**
 * Draws the board as inline code, because Unicode has no emoji for small letters or for numbers above 10, and no other
 * text lines up on every device.
 */
export function unicodeBoard({ pits }: Position, bottom: Seat): string {
  const top = otherSeat(bottom);
  const count = (pit: Pit): string => String(seedsIn(pits, pit));
  const above = onScreen(top, bottom);
  const below = onScreen(bottom, bottom);
  return lines(
    line(SEAT_SQUARES[top], [letterOf(STORE[top]), ...above.map(letterOf), ""]),
    line(SEAT_SQUARES[top], ["", ...above.map(count), "<"]),
    line("🟫", [count(STORE[top]), ...below.map(() => ""), count(STORE[bottom])]),
    line(SEAT_SQUARES[bottom], [">", ...below.map(count), ""]),
    line(SEAT_SQUARES[bottom], ["", ...below.map(letterOf), letterOf(STORE[bottom])]),
  );
}

/** One line of the board. Its spaces are unbreakable, so that a client neither trims nor wraps them. */
function line(emoji: string, cells: readonly string[]): string {
  const text = cells.map((cell) => cell.padStart(2)).join(" ");
  return `${emoji} \`${text}\``.replaceAll(" ", "\u00a0");
}
