import {
  facing,
  HOUSES,
  HOUSES_PER_ROW,
  letterOf,
  otherSeat,
  type Pit,
  type Seat,
} from "../../../kalah/board.js";
import { type Canvas2D, write } from "./canvas.js";
import { CORNER, FACE_MID, hollow, LACQUER, light, MID, SIZE, WALNUT, wood } from "./tile-materials.js";
import type { End, TileRow } from "./tiles.js";

/** The seats' colours, pale enough to be read on dark wood. */
const ON_WALNUT: Readonly<Record<Seat, string>> = { south: "#a8d2ff", north: "#ffb4ad" };

export function letters(ctx: Canvas2D, bottom: Seat, column: number): void {
  const [first, last] = [column === 0, column === HOUSES_PER_ROW - 1];
  wood(
    ctx,
    [first, last, last, first].map((isEnd) => (isEnd ? CORNER : 0)),
  );
  const left = first ? 6 : -SIZE;
  const right = last ? SIZE - 6 : 2 * SIZE;
  hollow(ctx, [left, 5, right - left, 111, 18], WALNUT);
  const house = HOUSES[bottom][column] as Pit;
  write(ctx, letterOf(facing(house)), { x: MID, y: 33 }, 60, ON_WALNUT[otherSeat(bottom)]);
  write(ctx, letterOf(house), { x: MID, y: 88 }, 60, ON_WALNUT[bottom]);
}

/** South and North begin with S and N in each of the bot's languages. */
export function initial(ctx: Canvas2D, seat: Seat, row: TileRow): void {
  plankEnd(ctx, row, row === "top" ? "right" : "left");
  const way = row === "top" ? -1 : 1;
  write(ctx, seat.charAt(0).toUpperCase(), { x: MID - 6 * way, y: FACE_MID }, 64, LACQUER[seat][0]);
  ctx.translate(MID, FACE_MID);
  ctx.scale(way, way);
  arrowhead(ctx, [30, -17], [54, 0], [30, 17]);
}

export function arrow(ctx: Canvas2D, seat: Seat, row: TileRow, lit: boolean): void {
  plankEnd(ctx, row, row === "top" ? "left" : "right");
  if (lit) light(ctx, 52);
  // Drawn for the bottom row, and turned half round for the top.
  ctx.translate(MID, FACE_MID);
  if (row === "top") ctx.rotate(Math.PI);
  ctx.strokeStyle = ctx.fillStyle = LACQUER[seat][0];
  ctx.lineWidth = 13;
  ctx.lineCap = "round";
  ctx.beginPath();
  ctx.moveTo(-29, 21);
  ctx.arcTo(6, 21, 6, -12, 28);
  ctx.stroke();
  arrowhead(ctx, [-16, -8], [6, -36], [28, -8]);
}

/** Draws the end of a row. Its outer corner is rounder, so that the three lines of emojis look like one board. */
function plankEnd(ctx: Canvas2D, row: TileRow, end: End): void {
  const [upper, lower] = row === "top" ? [72, CORNER] : [CORNER, 72];
  wood(ctx, end === "left" ? [upper, 0, 0, lower] : [0, upper, lower, 0]);
}

function arrowhead(ctx: Canvas2D, ...corners: readonly [number, number][]): void {
  ctx.beginPath();
  for (const [x, y] of corners) ctx.lineTo(x, y);
  ctx.fill();
}
