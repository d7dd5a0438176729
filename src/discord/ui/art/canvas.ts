import { createRequire } from "node:module";
import type { SKRSContext2D } from "@napi-rs/canvas";

// The library would load every font of the system as it is imported, and none of them is used.
process.env.DISABLE_SYSTEM_FONTS_LOAD = "1";
const { createCanvas, GlobalFonts } = await import("@napi-rs/canvas");

export type Canvas2D = SKRSContext2D;

/** Mid tones, which hold up on Discord's dark and light themes alike. */
export const SEAT_COLOURS = { south: "#3b88e8", north: "#e5484d" } as const;

GlobalFonts.registerFromPath(
  createRequire(import.meta.url).resolve("dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf"),
  "Kalah",
);

export function font(size: number): string {
  return `${size}px Kalah`;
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
