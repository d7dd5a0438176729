import type { Canvas } from "@napi-rs/canvas";
import type { Canvas2D } from "../art/canvas.js";
import "../art/canvas.js";

// Imported only after art/canvas.js has set the library up.
const { createCanvas } = await import("@napi-rs/canvas");

const kept = new Map<string, Canvas>();

/** The canvas of this name, drawn when first asked for. V8 does not see a canvas's memory, so none is thrown away. */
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
