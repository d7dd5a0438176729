import { createRequire } from "node:module";
import { createCanvas, GlobalFonts, type SKRSContext2D } from "@napi-rs/canvas";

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
