// The grid's outline and letters. Each tile is a window on one drawing of the whole board, so that its edges meet.

import { letterOf, ownerOf, type Pit, type Seat } from "../../../kalah/board.js";
import { type Canvas2D, write } from "./canvas.js";
import { fill, inset, MID, type RoundedRect, SIZE, wood } from "./tile-materials.js";
import type { Edge } from "./tiles.js";

/** The grid's size in tiles. */
export const [COLUMNS, ROWS] = [10, 4];

const MARGIN = 14;
const OUTLINE: RoundedRect = [0, MARGIN, COLUMNS * SIZE, ROWS * SIZE - 2 * MARGIN, 170];

/** Darker than the stores, to stand out on wood. */
const LETTER_INK: Readonly<Record<Seat, string>> = { south: "#123f94", north: "#9c1620" };

/** Draws the bare board as this tile of the grid shows it. */
export function board(ctx: Canvas2D, column: number, row: number): void {
  const [x, y, ...size] = OUTLINE;
  const seen: RoundedRect = [x - column * SIZE, y - row * SIZE, ...size];
  fill(ctx, seen, "#8a5526");
  wood(ctx, inset(seen, 7));
}

/** A house's letter, and after it an arrowhead that points the way of sowing. */
export function letter(ctx: Canvas2D, house: Pit, edge: Edge): void {
  const [row, y, way] = edge === "top" ? [0, MID + 12, -1] : [ROWS - 1, MID - 12, 1];
  board(ctx, COLUMNS / 2, row);
  write(ctx, letterOf(house), { x: MID, y }, 80, LETTER_INK[ownerOf(house)]);
  ctx.fillStyle = "#a06a33";
  ctx.beginPath();
  ctx.moveTo(MID + way * 47, y - 13);
  ctx.lineTo(MID + way * 64, y);
  ctx.lineTo(MID + way * 47, y + 13);
  ctx.fill();
}
