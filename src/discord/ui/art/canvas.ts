import { createRequire } from "node:module";
import type { SKRSContext2D } from "@napi-rs/canvas";

// Otherwise the library loads every font of the system on import, and the bot uses none of them.
process.env.DISABLE_SYSTEM_FONTS_LOAD = "1";
const { createCanvas, GlobalFonts } = await import("@napi-rs/canvas");

export type Canvas2D = SKRSContext2D;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Mid tones, which hold up on Discord's dark and light themes alike. */
export const SEAT_COLOURS = { south: "#3b88e8", north: "#e5484d" } as const;

GlobalFonts.registerFromPath(
  createRequire(import.meta.url).resolve("dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf"),
  "Kalah",
);

export function font(size: number): string {
  return `${size}px Kalah`;
}

/** Centres digits and capitals on the point. Text wider than `maxWidth` is squeezed. */
export function write(
  ctx: Canvas2D,
  text: string,
  { x, y }: Point,
  size: number,
  colour: string,
  maxWidth?: number,
): void {
  ctx.font = font(size);
  ctx.textAlign = "center";
  ctx.fillStyle = colour;
  ctx.fillText(text, x, y + size * 0.365, maxWidth);
}

/** The ten-pointed star that marks a capture. */
export function traceBurst(ctx: Canvas2D, { x, y }: Point, outer: number, inner: number): void {
  ctx.beginPath();
  for (let corner = 0; corner < 20; corner++) {
    const [reach, angle] = [corner % 2 === 0 ? outer : inner, (corner * Math.PI) / 10];
    ctx.lineTo(x + reach * Math.sin(angle), y - reach * Math.cos(angle));
  }
  ctx.closePath();
}

export function picture(width: number, height: number, draw: (ctx: Canvas2D) => void): Promise<Buffer> {
  const canvas = createCanvas(width, height);
  draw(canvas.getContext("2d"));
  return canvas.encode("png");
}

/** Draws small pictures on one canvas. V8 is slow to collect canvases, as it does not see their memory. */
export function reusedCanvas(size: number): (draw: (ctx: Canvas2D) => void) => Buffer {
  const canvas = createCanvas(size, size);
  const ctx = canvas.getContext("2d");
  return (draw) => {
    ctx.reset();
    draw(ctx);
    return canvas.encodeSync("png");
  };
}
