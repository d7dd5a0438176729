import type { DEALS } from "../../db/schema/columns.js";
import type { Position } from "../../kalah/board.js";
import { isAvalanche } from "../../kalah/rules.js";
import type { Setup } from "../../kalah/setup.js";
import type { Clock } from "./clock.js";

export type Deal = (typeof DEALS)[number];

/** A set-up, with how its position came about. An offer has no position for a deal that is still to be drawn. */
export interface Start extends Setup {
  /** Set if the rows are dealt: "return" for the second game of a deal, with seats exchanged. */
  readonly deal?: Deal | null;
  /**
   * Extra seeds in the store of a game's first player or an offer's author, or if negative of the other person.
   * A game's `startPosition` includes them, and an offer's does not.
   */
  readonly headStart?: number;
}

/** The rules, start and clock of a challenge, a game or a tournament. */
export type Terms = Start & Clock;

/** Only the terms of a row, for copying them to another. */
export function termsOf(row: Terms): Required<Terms> {
  const { rules, startPosition, deal = null, headStart = 0, clockMs, incrementMs } = row;
  return { rules, startPosition, deal, headStart, clockMs, incrementMs };
}

/** The position, if a person chose it. */
export function chosenPosition({ startPosition, deal, headStart }: Start): Position | null {
  return deal || headStart ? null : startPosition;
}

export type UnratedReason = "avalanche" | "position" | "head-start";

/** Why such a game says nothing of its players' strength, and so earns no rating and no level. */
export function whyUnrated(start: Start): UnratedReason | null {
  if (isAvalanche(start.rules)) return "avalanche";
  if (start.headStart) return "head-start";
  return chosenPosition(start) ? "position" : null;
}
