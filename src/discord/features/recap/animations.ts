// A whole game takes half a second to draw, and thousands of recaps are due at once. So each books a time for its
// animation and leaves the publisher until then. One that would wait too long is posted without.

import { HOUR, SECOND } from "../../../club/club.js";
import { inBotsTurn } from "../../../club/limits/costly.js";
import type { Game } from "../../../kalah/game.js";
import type { Painter, Picture } from "../../ui/picture/painter.js";

/** This leaves the painter and the processor to the players for most of the time. */
export const BETWEEN_ANIMATIONS = 3 * SECOND;

interface Bookings {
  freeAt: number;
  /** The messages that are yet to come back. A restart forgets them, and they book again. */
  readonly waiting: Set<string>;
}

const bookings = new WeakMap<Painter, Bookings>();

/** When this message may draw its animation, or null if the painter is booked until after `latest`. */
export function bookAnimation(painter: Painter, id: string, now: number, latest: number): number | null {
  const book = bookings.get(painter) ?? { freeAt: now, waiting: new Set<string>() };
  bookings.set(painter, book);
  if (book.waiting.delete(id)) return now;
  // A recap that was dropped while it waited never comes back.
  if (now - book.freeAt > HOUR) book.waiting.clear();
  const at = Math.max(now, book.freeAt);
  if (at > Math.max(now, latest)) return null;
  book.freeAt = at + BETWEEN_ANIMATIONS;
  if (at > now) book.waiting.add(id);
  return at;
}

/** Null if the painter is too busy. */
export async function drawAnimation(painter: Painter, game: Game): Promise<Picture | null> {
  const drawn = await inBotsTurn("painter", () =>
    painter.wholeGame(game, { bottom: "south" }).catch(() => null),
  );
  return drawn.ok ? drawn.value : null;
}
