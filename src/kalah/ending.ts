import { HOUSES, type Position, SEATS, type Seat, STORE, seedsIn, seedsInAll, seedsInRow } from "./board.js";
import type { Rules } from "./rules.js";

export type Winner = Seat | "draw";

export type Ending =
  | { readonly reason: "majority" }
  | {
      readonly reason: "empty-row";
      readonly emptyRow: Seat;
      /** The seeds still in each row when the game ended. */
      readonly leftovers: Readonly<Record<Seat, number>>;
      /** Whether the leftovers went to their owners' stores. */
      readonly swept: boolean;
    };

/** Hands the turn to `next`, unless the rules end the game here. */
export function passTurnOrEnd(
  pits: readonly number[],
  next: Seat,
  rules: Rules,
): { position: Position; ending: Ending | null } {
  const leftovers = { south: seedsInRow(pits, "south"), north: seedsInRow(pits, "north") };
  const emptyRow = (rules.ending === "either-empty" ? SEATS : [next]).find((seat) => leftovers[seat] === 0);
  if (emptyRow) {
    const swept = rules.leftovers === "owner";
    return {
      position: { pits: swept ? sweep(pits) : pits, turn: null },
      ending: { reason: "empty-row", emptyRow, leftovers, swept },
    };
  }
  const half = seedsInAll(pits) / 2;
  if (rules.finish === "majority" && SEATS.some((seat) => seedsIn(pits, STORE[seat]) > half)) {
    return { position: { pits, turn: null }, ending: { reason: "majority" } };
  }
  return { position: { pits, turn: next }, ending: null };
}

function sweep(pits: readonly number[]): number[] {
  return SEATS.flatMap((seat) => [
    ...HOUSES[seat].map(() => 0),
    seedsIn(pits, STORE[seat]) + seedsInRow(pits, seat),
  ]);
}

export function winnerOf({ pits, turn }: Position): Winner | null {
  if (turn) return null;
  const margin = seedsIn(pits, STORE.south) - seedsIn(pits, STORE.north);
  if (margin === 0) return "draw";
  return margin > 0 ? "south" : "north";
}
