import { ownerOf, type Seat } from "../../../kalah/board.js";
import { allTiles, type Edge, type Tile, unmarked } from "./tiles.js";

// Discord may take hours to accept all the emojis, so they are uploaded in the order in which games need them.
// `npm run bench -- emojis` measures an order.

/** In nearly every game of four seeds a house, the stores stay within this count. */
const USUAL_STORE = 36;

/** Most boards are shared, and those have South at the bottom. The tiles of a turned board follow theirs. */
function stageAt(seat: Seat, edge: Edge, stage: number): number {
  return (seat === "south") === (edge === "bottom") ? stage : Math.max(stage, USUAL_STORE);
}

/** Roughly the count that a store has reached when a game first needs this tile, with or without a mark. */
function stageOf(tile: Tile): number {
  switch (tile.kind) {
    case "store": {
      const { seat, edge, half, digit, alone } = tile;
      // The units come together, so that a growing store never lacks a tile and then has one again.
      return stageAt(seat, edge, alone ? digit : half === "left" ? 10 * digit : 10);
    }
    case "heap":
      return stageAt(tile.seat, tile.edge, 2 * tile.seeds);
    case "corner":
      return stageAt(tile.seat, tile.edge, 0);
    case "letter":
      return stageAt(ownerOf(tile.house), tile.edge, 0);
    // A house fills and empties, so one that lacked its tile would switch a board to Unicode and back. A store only
    // grows. So the houses are kept well ahead.
    case "house":
      return Math.max(0, tile.seeds - 12) * 5;
    // The upright board keeps its shape without its tiles, so they can wait.
    case "bowl":
    case "tray":
      return USUAL_STORE + 2;
  }
}

/** A board can do without its marks, so those come after the counts of a usual game. */
function rankOf(tile: Tile): number {
  return unmarked(tile) === tile ? stageOf(tile) : stageOf(tile) + USUAL_STORE + 1;
}

export function tilesInUploadOrder(): Tile[] {
  return allTiles().sort((a, b) => rankOf(a) - rankOf(b));
}
