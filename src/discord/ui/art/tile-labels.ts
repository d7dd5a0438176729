import { letterOf, ownerOf, type Pit } from "../../../kalah/board.js";
import { type Canvas2D, write } from "./canvas.js";
import { fill, LACQUER, MID, SIZE, WHITE } from "./tile-materials.js";
import type { Edge } from "./tiles.js";

const PILL_HEIGHT = 82;

/** A pill lies on the side of its tile that is nearest the board, so that a letter stays close to its house. */
export function letter(ctx: Canvas2D, house: Pit, edge: Edge): void {
  const top = edge === "top" ? SIZE - PILL_HEIGHT - 6 : 6;
  fill(ctx, [18, top, SIZE - 36, PILL_HEIGHT, 38], LACQUER[ownerOf(house)]);
  write(ctx, letterOf(house), { x: MID, y: top + PILL_HEIGHT / 2 }, 70, WHITE);
}

/** Shows where sowing turns from a row into its store. Its mid tone holds up on dark and light themes alike. */
export function arrow(ctx: Canvas2D, edge: Edge): void {
  if (edge === "bottom") ctx.setTransform(-1, 0, 0, -1, SIZE, SIZE);
  ctx.strokeStyle = ctx.fillStyle = "#c08545";
  ctx.lineWidth = 13;
  ctx.lineCap = "round";
  ctx.beginPath();
  ctx.moveTo(114, 66);
  ctx.arcTo(MID, 66, MID, 94, 28);
  ctx.stroke();
  ctx.beginPath();
  ctx.moveTo(MID - 24, 92);
  ctx.lineTo(MID + 24, 92);
  ctx.lineTo(MID, 120);
  ctx.fill();
}
