import type { Seat } from "./board.js";
import type { Game, MoveReport } from "./game.js";
import { firstSeat } from "./setup.js";

/** The two people, by who moved first. The pie swap changes a person's seat, but not their side. */
export const SIDES = ["first", "second"] as const;
export type Side = (typeof SIDES)[number];

export function otherSide(side: Side): Side {
  return side === "first" ? "second" : "first";
}

/** Who held the seat when move number `index` (from 0) was made; by default, who holds it now. */
export function sideAt(game: Game, seat: Seat, index: number = game.history.length): Side {
  const swap = game.rules.opening === "pie" ? game.history.findIndex((report) => report.kind === "swap") : -1;
  const swapped = swap >= 0 && swap < index;
  return (seat === firstSeat(game)) === swapped ? "second" : "first";
}

export function seatOf(game: Game, side: Side): Seat {
  return sideAt(game, "south") === side ? "south" : "north";
}

export function sideToMove(game: Game): Side | null {
  return game.position.turn && sideAt(game, game.position.turn);
}

/** Whether the seats may still change hands, so that a seat's name does not say who wins. */
export function maySwapYet({ rules, stage }: Game): boolean {
  return rules.opening === "pie" && stage !== "open";
}

/** A swap counts as the second player's turn. */
export function bothHaveMoved(game: Game): boolean {
  return game.history.some((report) => report.seat !== firstSeat(game));
}

/** The index of a side's latest move, or null if it has made none. */
export function lastMoveBy(game: Game, side: Side): number | null {
  const last = game.history.findLastIndex((report, index) => sideAt(game, report.seat, index) === side);
  return last < 0 ? null : last;
}

/** The latest run of moves by one person: a whole turn, or the start of the one under way. */
export function latestTurn(game: Game): { side: Side; reports: MoveReport[] } | null {
  const { history } = game;
  const last = history.at(-1);
  if (!last) return null;
  const side = sideAt(game, last.seat, history.length - 1);
  const before = history.findLastIndex((report, index) => sideAt(game, report.seat, index) !== side);
  return { side, reports: history.slice(before + 1) };
}
