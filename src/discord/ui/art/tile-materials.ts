import type { Seat } from "../../../kalah/board.js";
import type { Canvas2D } from "./canvas.js";

// Tiles are drawn at 128 px but shown at 19 to 33 px, so no line that matters is thinner than 8 px.
export const SIZE = 128;
export const MID = SIZE / 2;

export const INK = "#2a1409";
export const WHITE = "#ffffff";

/** The colours at the top and at the bottom of a shape. */
export type Shades = readonly [string, string];

/** The rim of a hollow. */
export const BARK = "#7a4720";
export const SHADOW: Shades = ["#2a1308", "#653619"];
export const LIGHT: Shades = ["#ffd83d", "#fff3b0"];
export const LACQUER: Readonly<Record<Seat, Shades>> = {
  south: ["#1650b4", "#2a74dc"],
  north: ["#a81c27", "#d6353d"],
};

const GLASS = ["#19c98f", "#ffb020", "#b184ff", "#eef0e9", "#3cc8f2", "#ff7fab"] as const;

/** A rectangle with round corners, which go clockwise from the top left. It may reach beyond the tile. */
export type RoundedRect = readonly [
  x: number,
  y: number,
  width: number,
  height: number,
  radii: number | number[],
];

export function disc(radius: number, x: number = MID, y: number = MID): RoundedRect {
  return [x - radius, y - radius, 2 * radius, 2 * radius, radius];
}

export function inset([x, y, width, height, radii]: RoundedRect, by: number): RoundedRect {
  const smaller = [radii].flat().map((radius) => Math.max(0, radius - by));
  return [x + by, y + by, width - 2 * by, height - 2 * by, smaller];
}

export function fill(ctx: Canvas2D, box: RoundedRect, paint: string | Shades): void {
  const [, top, , height] = box;
  const [above, below] = typeof paint === "string" ? [paint, paint] : paint;
  const gradient = ctx.createLinearGradient(0, top, 0, top + height);
  gradient.addColorStop(0, above);
  gradient.addColorStop(1, below);
  ctx.fillStyle = gradient;
  ctx.beginPath();
  ctx.roundRect(...box);
  ctx.fill();
}

/** A piece of wood. Its grain meets that of the tiles on either side. */
export function wood(ctx: Canvas2D, box: RoundedRect): void {
  fill(ctx, box, "#dba768");
  ctx.save();
  ctx.clip();
  ctx.strokeStyle = "#8a4a1426";
  for (const [index, y] of [8, 21, 37, 55, 72, 88, 103, 117].entries()) {
    ctx.lineWidth = 2 + (index % 3);
    ctx.beginPath();
    ctx.moveTo(0, y);
    ctx.bezierCurveTo(40, y - 5, 88, y + 5, SIZE, y);
    ctx.stroke();
  }
  ctx.restore();
}

/** A glass bead. `index` picks its colour. */
export function seed(ctx: Canvas2D, x: number, y: number, radius: number, index: number): void {
  fill(ctx, disc(radius + 1.5, x, y + 1), "#1c0c04bb");
  fill(ctx, disc(radius, x, y), GLASS[index % GLASS.length] as string);
  fill(ctx, disc(radius, x, y), ["#1c0c0400", "#1c0c0440"]);
  fill(ctx, disc(radius * 0.3, x - radius * 0.3, y - radius * 0.38), "#ffffffdd");
}

/** As many seeds as `count`, on the first of the spots. */
export function seedsOn(
  ctx: Canvas2D,
  spots: readonly (readonly [x: number, y: number])[],
  count: number,
  radius: number,
  firstColour: number,
): void {
  for (const [index, [x, y]] of spots.slice(0, count).entries()) seed(ctx, x, y, radius, firstColour + index);
}
