import { HOUSES_PER_ROW, SEATS, type Seat } from "../../../kalah/board.js";

/** Raise this with any change to the drawing. The bot then uploads the new set. */
export const ART_VERSION = 2;

/** The highest count that needs a tile: all the seeds of the largest game. */
const MAX_SEEDS = 84;
/** The most seeds drawn in a bowl, since more would look the same at the size of a button's emoji. */
export const BOWL_SEEDS = 12;
export const TRAY_PIECE_SEEDS = 7;

/** What the last turn did at a house. A "return" is a turn that ended in a house that it had sown from. */
export type Mark = "origin" | "landing" | "return" | "capture";

/** The highest count that has a tile with each mark. Every tile is an upload, so rare counts go unmarked. */
export const MOST_MARKED: Readonly<Record<Mark, number>> = {
  origin: 12,
  landing: 36,
  return: 12,
  capture: 0,
};

const ROWS = ["top", "bottom"] as const;
export type TileRow = (typeof ROWS)[number];

const ENDS = ["left", "right"] as const;
export type End = (typeof ENDS)[number];

/** One emoji of the board. No tile joins the line above or below, since each client spaces lines differently. */
export type Tile =
  /** A "house" is drawn as part of its row's plank, and a "bowl" by itself, for a button. */
  | { readonly kind: "house" | "bowl"; readonly seeds: number; readonly mark: Mark | null }
  | { readonly kind: "store"; readonly seat: Seat; readonly seeds: number }
  /** The letters of two facing houses. */
  | { readonly kind: "letters"; readonly bottom: Seat; readonly column: number }
  /** The end of a plank where sowing enters it, with the seat's initial. */
  | { readonly kind: "initial"; readonly seat: Seat; readonly row: TileRow }
  /** The end of a plank where sowing leaves it, with an arrow into the store. */
  | { readonly kind: "arrow"; readonly seat: Seat; readonly row: TileRow; readonly lit: boolean }
  /** A piece of the upright board's long store, which has two on each side of its count. */
  | { readonly kind: "tray"; readonly end: End; readonly outer: boolean; readonly seeds: number };

/** A tile's emoji name. It is short, because all the emojis of a board must fit a message's 2000 characters. */
export function tileName(tile: Tile): string {
  const initial = (word: string | null): string => word?.charAt(0) ?? "";
  const kind = initial(tile.kind);
  switch (tile.kind) {
    case "house":
    case "bowl":
      return `${kind}${tile.seeds}${initial(tile.mark)}`;
    case "store":
      return `${kind}${initial(tile.seat)}${tile.seeds}`;
    case "letters":
      return `${kind}${initial(tile.bottom)}${tile.column}`;
    case "initial":
      return `${kind}${initial(tile.seat)}${initial(tile.row)}`;
    case "arrow":
      return `${kind}${initial(tile.seat)}${initial(tile.row)}${tile.lit ? "l" : ""}`;
    case "tray":
      return `${kind}${initial(tile.end)}${tile.outer ? "o" : "i"}${tile.seeds}`;
  }
}

/** The tile without what it shows of the last turn. A tile that shows nothing of it is returned as it is. */
export function unmarked(tile: Tile): Tile {
  if ("mark" in tile && tile.mark) return { ...tile, mark: null };
  return "lit" in tile && tile.lit ? { ...tile, lit: false } : tile;
}

export function allTiles(): Tile[] {
  return [
    ...pitTiles("house", MAX_SEEDS),
    ...pitTiles("bowl", BOWL_SEEDS),
    ...SEATS.flatMap((seat): Tile[] => [
      ...upTo(MAX_SEEDS).map((seeds): Tile => ({ kind: "store", seat, seeds })),
      ...upTo(HOUSES_PER_ROW - 1).map((column): Tile => ({ kind: "letters", bottom: seat, column })),
      ...ROWS.flatMap((row): Tile[] => [
        { kind: "initial", seat, row },
        { kind: "arrow", seat, row, lit: false },
        { kind: "arrow", seat, row, lit: true },
      ]),
    ]),
    ...ENDS.flatMap((end) =>
      [false, true].flatMap((outer) =>
        upTo(TRAY_PIECE_SEEDS).map((seeds): Tile => ({ kind: "tray", end, outer, seeds })),
      ),
    ),
  ];
}

function pitTiles(kind: "house" | "bowl", most: number): Tile[] {
  const marks = Object.keys(MOST_MARKED) as Mark[];
  return upTo(most).flatMap((seeds) =>
    [null, ...marks.filter((mark) => seeds <= MOST_MARKED[mark])].map(
      (mark): Tile => ({ kind, seeds, mark }),
    ),
  );
}

function upTo(last: number): number[] {
  return Array.from({ length: last + 1 }, (_, index) => index);
}
