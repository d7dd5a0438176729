import { HOUSES, letterOf, ownerOf, type Pit, SEATS, type Seat } from "../../../kalah/board.js";

/** Raise this with any change to the drawing. The bot then uploads the new set. */
export const ART_VERSION = 3;

/** The highest count that needs a tile: all the seeds of the largest game. */
const MAX_SEEDS = 84;
/** The most seeds drawn in each kind of tile, since more would look the same at the size of an emoji. */
export const MOST_DRAWN = { bowl: 10, heap: 6, tray: 5 } as const;

/** What the last turn did at a house. */
export type Mark = "origin" | "landing" | "capture";

/** The highest count that has a tile with each mark. Every tile is an upload, so rare counts go unmarked. */
export const MOST_MARKED: Readonly<Record<Mark, number>> = { origin: 8, landing: 24, capture: 0 };

const EDGES = ["top", "bottom"] as const;
export type Edge = (typeof EDGES)[number];

export const HALVES = ["left", "right"] as const;
export type Half = (typeof HALVES)[number];

/** A column of the grid's store, which is two tiles wide. `edge` is where its owner sits. */
export interface StoreColumn {
  readonly seat: Seat;
  readonly edge: Edge;
  readonly half: Half;
}

const TRAY_PARTS = ["left", "middle", "right"] as const;
export type TrayPart = (typeof TRAY_PARTS)[number];

/** One emoji of the board. */
export type Tile =
  /** A "house" is for the grid, and has a count. A "bowl" is for a button, whose label has the count. */
  | { readonly kind: "house" | "bowl"; readonly seeds: number; readonly mark: Mark | null }
  /** A store's count, in its owner's row. A digit that stands `alone` is drawn across both columns. */
  | (StoreColumn & { readonly kind: "store"; readonly digit: number; readonly alone: boolean })
  /** A store's seeds, in the other row. */
  | (StoreColumn & { readonly kind: "heap"; readonly seeds: number; readonly mark: "landing" | null })
  /** A store's round end, in a row of letters. The end beside the seeds lights up with them. */
  | (StoreColumn & { readonly kind: "corner"; readonly row: Edge; readonly mark: "landing" | null })
  | { readonly kind: "letter"; readonly house: Pit; readonly edge: Edge }
  /** A piece of the upright board's long store. */
  | { readonly kind: "tray"; readonly seat: Seat; readonly part: TrayPart; readonly seeds: number };

/** A tile's emoji name. It is short, because all the emojis of a board must fit a message's 2000 characters. */
export function tileName(tile: Tile): string {
  const initial = (word: string | null): string => word?.charAt(0) ?? "";
  const kind = initial(tile.kind);
  const column = ({ seat, edge, half }: StoreColumn): string => [seat, edge, half].map(initial).join("");
  switch (tile.kind) {
    case "house":
    case "bowl":
      return `${kind}${tile.seeds}${initial(tile.mark)}`;
    case "store":
      return `${kind}${column(tile)}${tile.digit}${tile.alone ? "a" : ""}`;
    case "heap":
      return `${kind}${column(tile)}${tile.seeds}${initial(tile.mark)}`;
    case "corner":
      return `${kind}${column(tile)}${initial(tile.row)}${initial(tile.mark)}`;
    // Discord does not say whether names may differ only in case.
    case "letter":
      return `${kind}${initial(ownerOf(tile.house))}${letterOf(tile.house).toLowerCase()}${initial(tile.edge)}`;
    case "tray":
      return `${kind}${initial(tile.seat)}${initial(tile.part)}${tile.seeds}`;
  }
}

/** The tile without what it shows of the last turn. A tile that shows nothing of it is returned as it is. */
export function unmarked(tile: Tile): Tile {
  return "mark" in tile && tile.mark ? { ...tile, mark: null } : tile;
}

export function allTiles(): Tile[] {
  return [
    ...pitTiles("house", MAX_SEEDS),
    ...pitTiles("bowl", MOST_DRAWN.bowl),
    ...SEATS.flatMap((seat): Tile[] => [
      ...EDGES.flatMap((edge) => [
        ...HOUSES[seat].map((house): Tile => ({ kind: "letter", house, edge })),
        ...HALVES.flatMap((half) => storeTiles({ seat, edge, half })),
      ]),
      ...TRAY_PARTS.flatMap((part) =>
        upTo(MOST_DRAWN.tray).map((seeds): Tile => ({ kind: "tray", seat, part, seeds })),
      ),
    ]),
  ];
}

function storeTiles(column: StoreColumn): Tile[] {
  const paired = column.half === "left" ? upTo(Math.floor(MAX_SEEDS / 10)).slice(1) : upTo(9);
  return [
    ...EDGES.map((row): Tile => ({ kind: "corner", ...column, row, mark: null })),
    { kind: "corner", ...column, row: column.edge === "top" ? "bottom" : "top", mark: "landing" },
    ...upTo(9).map((digit): Tile => ({ kind: "store", ...column, digit, alone: true })),
    ...paired.map((digit): Tile => ({ kind: "store", ...column, digit, alone: false })),
    ...upTo(MOST_DRAWN.heap).flatMap((seeds) =>
      ([null, "landing"] as const).map((mark): Tile => ({ kind: "heap", ...column, seeds, mark })),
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
