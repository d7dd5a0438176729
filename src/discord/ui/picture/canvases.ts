import type { Canvas } from "@napi-rs/canvas";
import type { Canvas2D } from "../art/canvas.js";
import "../art/canvas.js";

// This import is dynamic so that art/canvas.js has set the library up first.
const { createCanvas } = await import("@napi-rs/canvas");

const kept = new Map<string, Canvas>();

/** Returns the canvas of this name, drawing it on first use. Canvases are reused, as V8 is slow to free their memory. */
export function keptCanvas(
  name: string,
  width: number,
  height: number,
  draw?: (ctx: Canvas2D) => void,
): Canvas {
  let canvas = kept.get(name);
  if (!canvas) {
    canvas = createCanvas(width, height);
    draw?.(canvas.getContext("2d"));
    kept.set(name, canvas);
  }
  return canvas;
}
