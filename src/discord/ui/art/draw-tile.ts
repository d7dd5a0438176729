import { reusedCanvas } from "./canvas.js";
import { SIZE } from "./tile-materials.js";
import { bowl, house } from "./tile-pits.js";
import { letter } from "./tile-rim.js";
import { corner, heap, store, tray } from "./tile-stores.js";
import type { Tile } from "./tiles.js";

const picture = reusedCanvas(SIZE);

export function drawTile(tile: Tile): Buffer {
  return picture((ctx) => {
    switch (tile.kind) {
      case "house":
        return house(ctx, tile.seeds, tile.mark);
      case "bowl":
        return bowl(ctx, tile.seeds, tile.mark);
      case "store":
        return store(ctx, tile, tile.digit, tile.alone);
      case "heap":
        return heap(ctx, tile, tile.seeds, tile.mark !== null);
      case "corner":
        return corner(ctx, tile, tile.row, tile.mark !== null);
      case "tray":
        return tray(ctx, tile.seat, tile.part, tile.seeds);
      case "letter":
        return letter(ctx, tile.house, tile.edge);
    }
  });
}
