import type { Canvas2D } from "../art/canvas.js";
import type { Box } from "./box.js";

/** One thing drawn on the board. Between two frames, only the boxes of pieces that came or went are redrawn. */
export interface Piece {
  /** Equal for pieces that look the same in the same place. */
  readonly key: string;
  /** A box that holds every pixel that `draw` touches. */
  readonly box: Box;
  draw(ctx: Canvas2D): void;
}

export function piece(look: string, box: Box, draw: (ctx: Canvas2D) => void): Piece {
  const [x, y] = [Math.floor(box.x), Math.floor(box.y)];
  const whole = { x, y, width: Math.ceil(box.width) + 1, height: Math.ceil(box.height) + 1 };
  return { key: `${look} ${box.x} ${box.y}`, box: whole, draw };
}
