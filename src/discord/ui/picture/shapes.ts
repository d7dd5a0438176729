import { PIT_COUNT } from "../../../kalah/board.js";
import type { Canvas2D, Point } from "../art/canvas.js";
import type { Box } from "./box.js";
import { INK } from "./colours.js";
import type { Layout } from "./layout.js";

export function traceCircle(ctx: Canvas2D, { x, y }: Point, radius: number): void {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
}

export function disc(ctx: Canvas2D, centre: Point, radius: number, colour: string): void {
  traceCircle(ctx, centre, radius);
  ctx.fillStyle = colour;
  ctx.fill();
}

export function traceHollow(ctx: Canvas2D, { x, y, width, height }: Box, margin: number): void {
  ctx.beginPath();
  ctx.roundRect(x - margin, y - margin, width + 2 * margin, height + 2 * margin, width / 2 + margin);
}

export function traceTrack(ctx: Canvas2D, layout: Layout, from: number, to: number): void {
  ctx.beginPath();
  for (let at = from; at <= to; at += 1 / 8) {
    const { x, y } = layout.track(at % PIT_COUNT);
    ctx.lineTo(x, y);
  }
}

export function stroke(ctx: Canvas2D, width: number, colour: string): void {
  ctx.lineWidth = width;
  ctx.strokeStyle = colour;
  ctx.stroke();
}

/** Strokes the path with a dark edge, so that it shows on any wood. */
export function edgedStroke(ctx: Canvas2D, width: number, colour: string): void {
  stroke(ctx, width + 4, INK);
  stroke(ctx, width, colour);
}
