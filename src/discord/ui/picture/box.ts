import type { Point } from "../art/canvas.js";

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

export function around({ x, y }: Point, width: number, height: number = width): Box {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function union(a: Box, b: Box): Box {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const [right, bottom] = [Math.max(a.x + a.width, b.x + b.width), Math.max(a.y + a.height, b.y + b.height)];
  return { x, y, width: right - x, height: bottom - y };
}

/** Boxes that cover all the given ones and do not overlap. */
export function merged(boxes: readonly Box[]): Box[] {
  const apart: Box[] = [];
  const pending = [...boxes];
  for (let box = pending.pop(); box; box = pending.pop()) {
    const index = apart.findIndex((other) => overlap(other, box));
    if (index < 0) apart.push(box);
    else pending.push(apart.splice(index, 1).reduce(union, box));
  }
  return apart;
}
