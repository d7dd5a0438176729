import { HOUSES, letterOf, ownerOf, type Pit, SEATS, type Seat } from "../../../kalah/board.js";

/** Raise this with any change to the drawing. The bot then uploads the new set. */
export const ART_VERSION = 3;

/** The highest count that needs a tile: all the seeds of the largest game. */
const MAX_SEEDS = 84;
/** The most seeds drawn in each kind of tile, since more would look the same at the size of an emoji. */
export const MOST_DRAWN = { bowl: 10, heap: 7, tray: 5 } as const;

/** What the last turn did at a house. */
export type Mark = "origin" | "landing" | "capture";

/** The highest count that has a tile with each mark. Every tile is an upload, so rare counts go unmarked. */
export const MOST_MARKED: Readonly<Record<Mark, number>> = { origin: 8, landing: 24, capture: 0 };

const EDGES = ["top", "bottom"] as const;
export type Edge = (typeof EDGES)[number];

const TRAY_PARTS = ["left", "middle", "right"] as const;
export type TrayPart = (typeof TRAY_PARTS)[number];

/**
 * One emoji of the board. Each client leaves its own gap between lines, so the grid is a folding board: each half is
 * one line, and a gap only opens the fold.
 */
export type Tile =
  /** A "house" is for the grid, and has a count. A "bowl" is for a button, whose label has the count. */
  | { readonly kind: "house" | "bowl"; readonly seeds: number; readonly mark: Mark | null }
  /** The half of a store that is in its owner's row, with the count. `edge` is where the owner sits. */
  | { readonly kind: "store"; readonly seat: Seat; readonly edge: Edge; readonly seeds: number }
  /** The other half of a store, with its seeds. */
  | {
      readonly kind: "heap";
      readonly seat: Seat;
      readonly edge: Edge;
      readonly seeds: number;
      readonly mark: "landing" | null;
    }
  /** A house's letter, which floats above or below the board. */
  | { readonly kind: "letter"; readonly house: Pit; readonly edge: Edge }
  | { readonly kind: "arrow"; readonly edge: Edge }
  /** A clear tile, which keeps the letters in line with their houses. */
  | { readonly kind: "void" }
  /** A piece of the upright board's long store. */
  | { readonly kind: "tray"; readonly seat: Seat; readonly part: TrayPart; readonly seeds: number };

/** A tile's emoji name. It is short, because all the emojis of a board must fit a message's 2000 characters. */
export function tileName(tile: Tile): string {
  const initial = (word: string | null): string => word?.charAt(0) ?? "";
  const kind = initial(tile.kind);
  switch (tile.kind) {
    case "house":
    case "bowl":
      return `${kind}${tile.seeds}${initial(tile.mark)}`;
    case "store":
      return `${kind}${initial(tile.seat)}${initial(tile.edge)}${tile.seeds}`;
    case "heap":
      return `${kind}${initial(tile.seat)}${initial(tile.edge)}${tile.seeds}${initial(tile.mark)}`;
    // Discord does not say whether names may differ only in case.
    case "letter":
      return `${kind}${initial(ownerOf(tile.house))}${letterOf(tile.house).toLowerCase()}${initial(tile.edge)}`;
    case "arrow":
      return `${kind}${initial(tile.edge)}`;
    case "void":
      return kind;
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
    ...EDGES.map((edge): Tile => ({ kind: "arrow", edge })),
    { kind: "void" },
    ...SEATS.flatMap((seat): Tile[] => [
      ...EDGES.flatMap((edge) => seatTiles(seat, edge)),
      ...TRAY_PARTS.flatMap((part) =>
        upTo(MOST_DRAWN.tray).map((seeds): Tile => ({ kind: "tray", seat, part, seeds })),
      ),
    ]),
  ];
}

/** The letters and the store of a seat that sits at this edge. */
function seatTiles(seat: Seat, edge: Edge): Tile[] {
  const heaps = upTo(MOST_DRAWN.heap).map(
    (seeds) => ({ kind: "heap", seat, edge, seeds, mark: null }) as const,
  );
  return [
    ...HOUSES[seat].map((house): Tile => ({ kind: "letter", house, edge })),
    ...upTo(MAX_SEEDS).map((seeds): Tile => ({ kind: "store", seat, edge, seeds })),
    ...heaps,
    ...heaps.slice(1).map((heap): Tile => ({ ...heap, mark: "landing" })),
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
