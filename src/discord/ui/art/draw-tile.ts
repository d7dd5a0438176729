import { reusedCanvas } from "./canvas.js";
import { arrow, initial, letters } from "./tile-frame.js";
import { SIZE } from "./tile-materials.js";
import { bowl, house, store, tray } from "./tile-pits.js";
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
        return store(ctx, tile.seat, tile.seeds);
      case "tray":
        return tray(ctx, tile.end, tile.outer, tile.seeds);
      case "letters":
        return letters(ctx, tile.bottom, tile.column);
      case "initial":
        return initial(ctx, tile.seat, tile.row);
      case "arrow":
        return arrow(ctx, tile.seat, tile.row, tile.lit);
    }
  });
}
