import { PIT_COUNT, type Pit, SEATS, type Seat, STORE } from "../../../kalah/board.js";

/** Raise this with any change to the drawing. The bot then uploads the new set and removes the old. */
export const ART_VERSION = 1;

/** All the seeds of the largest game. */
const MAX_SEEDS = 84;

export type Mark = "origin" | "landing" | "capture";
const STORE_FILLS = [0, 1, 2, 3] as const;

/** One emoji of the drawn board. A store is three of them tall. */
export type Tile =
  | { readonly kind: "house" | "store"; readonly seeds: number }
  | { readonly kind: "top" | "bottom"; readonly seat: Seat; readonly fill: number }
  | { readonly kind: "letter"; readonly pit: Pit; readonly mark: Mark | null }
  | { readonly kind: "plank" | "corner" };

/** Short, because the forty emojis of a board share a message's 2000 characters. */
export function tileName(tile: Tile): string {
  const initial = tile.kind.charAt(0);
  if ("seeds" in tile) return `${initial}${tile.seeds}`;
  if ("seat" in tile) return `${initial}${tile.seat.charAt(0)}${tile.fill}`;
  return "pit" in tile ? `${initial}${tile.pit}${tile.mark?.charAt(0) ?? ""}` : initial;
}

export function allTiles(): Tile[] {
  const counts = Array.from({ length: MAX_SEEDS + 1 }, (_, seeds) => seeds);
  const pits = Array.from({ length: PIT_COUNT }, (_, pit) => pit);
  const marksOf = (pit: Pit): (Mark | null)[] =>
    pit === STORE.south || pit === STORE.north ? [null, "landing"] : [null, "origin", "landing", "capture"];
  return [
    { kind: "plank" },
    { kind: "corner" },
    ...counts.flatMap((seeds): Tile[] => [
      { kind: "house", seeds },
      { kind: "store", seeds },
    ]),
    ...SEATS.flatMap((seat) =>
      STORE_FILLS.flatMap((fill): Tile[] => [
        { kind: "top", seat, fill },
        { kind: "bottom", seat, fill },
      ]),
    ),
    ...pits.flatMap((pit) => marksOf(pit).map((mark): Tile => ({ kind: "letter", pit, mark }))),
  ];
}
