import type { Seat } from "../../../kalah/board.js";
import type { Canvas2D, Point } from "./canvas.js";

// Tiles are drawn at 128 px but shown at 22 to 33 px, so no line that matters is thinner than 8 px.
export const SIZE = 128;
export const MID = SIZE / 2;
/** The height of the wood's front edge, at the bottom of a tile. It puts the face's middle above the tile's. */
const EDGE = 6;
export const FACE_MID = (SIZE - EDGE) / 2;
export const CENTRE: Point = { x: MID, y: FACE_MID };
/** Round enough for a piece to look finished by itself, and too small to leave holes where pieces meet. */
export const CORNER = 14;

export const INK = "#2a1409";

/** The colours at the top and at the bottom of a shape. */
type Shades = readonly [string, string];

const MAPLE: Shades = ["#e2ad6c", "#c4843f"];
export const WALNUT: Shades = ["#553019", "#6b4023"];
export const SHADOW: Shades = ["#2b150a", "#5a3118"];
const LIGHT: Shades = ["#ffe08a", "#fff6d2"];
export const LACQUER: Readonly<Record<Seat, Shades>> = {
  south: ["#14479f", "#2b78de"],
  north: ["#991722", "#d9383f"],
};

const SEEDS: readonly Shades[] = [
  ["#ffd25e", "#d9860f"],
  ["#8fe6bd", "#249a73"],
  ["#9fd6ff", "#4a8fd6"],
  ["#ffab8a", "#dd5a3c"],
];

/** A rectangle with round corners, which go clockwise from the top left. It may reach beyond the tile. */
type RoundedRect = readonly [x: number, y: number, width: number, height: number, radii: number | number[]];

export function disc(radius: number, x: number = MID, y: number = FACE_MID): RoundedRect {
  return [x - radius, y - radius, 2 * radius, 2 * radius, radius];
}

export function trace(ctx: Canvas2D, box: RoundedRect): void {
  ctx.beginPath();
  ctx.roundRect(...box);
}

function fill(ctx: Canvas2D, box: RoundedRect, [above, below]: Shades): void {
  const [, top, , height] = box;
  const gradient = ctx.createLinearGradient(0, top, 0, top + height);
  gradient.addColorStop(0, above);
  gradient.addColorStop(1, below);
  ctx.fillStyle = gradient;
  trace(ctx, box);
  ctx.fill();
}

/** A piece of wood of the tile's height. Its grain meets that of the tiles on either side. */
export function wood(ctx: Canvas2D, radii: number | number[] = 0): void {
  fill(ctx, [0, EDGE, SIZE, SIZE - EDGE, radii], ["#a3672e", "#96592a"]);
  fill(ctx, [0, 0, SIZE, SIZE - EDGE, radii], MAPLE);
  ctx.save();
  ctx.clip();
  ctx.strokeStyle = "#6b35101c";
  for (const [index, y] of [8, 19, 37, 55, 78, 97, 110].entries()) {
    ctx.lineWidth = 2 + (index % 3);
    ctx.beginPath();
    ctx.moveTo(0, y);
    ctx.bezierCurveTo(40, y - 5, 88, y + 5, SIZE, y);
    ctx.stroke();
  }
  ctx.restore();
}

/** Draws a hollow carved into the wood, with light on its lower lip. */
export function hollow(ctx: Canvas2D, box: RoundedRect, shades: Shades): void {
  const [x, y, width, height, radii] = box;
  fill(ctx, [x, y + 3, width, height, radii], ["#ffe9bd00", "#ffe9bdcc"]);
  fill(ctx, box, shades);
}

/** Draws the light that marks where the last seed fell. Its dark rim sets it off from the pale wood. */
export function light(ctx: Canvas2D, radius: number): void {
  hollow(ctx, disc(radius), SHADOW);
  fill(ctx, disc(radius - 4), LIGHT);
}

/** A glass bead. `index` picks its colour. */
export function seed(ctx: Canvas2D, x: number, y: number, radius: number, index: number): void {
  fill(ctx, disc(radius + 1.5, x, y + 1), ["#1c0c0466", "#1c0c04cc"]);
  fill(ctx, disc(radius, x, y), SEEDS[index % SEEDS.length] as Shades);
  fill(ctx, disc(radius * 0.3, x - radius * 0.3, y - radius * 0.38), ["#ffffffee", "#ffffff88"]);
}
