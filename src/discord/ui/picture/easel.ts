import type { Canvas } from "@napi-rs/canvas";
import "../art/canvas.js";
import type { Lighting } from "./colours.js";
import { labels } from "./labels.js";
import { type Box, HEIGHT, Layout, WIDTH } from "./layout.js";
import { turnMarks } from "./marks.js";
import type { Piece } from "./piece.js";
import type { Scene } from "./scene.js";
import { movingSeeds, restingSeeds } from "./seeds.js";
import { drawWood } from "./wood.js";

// Imported after art/canvas.js has set the library up.
const { createCanvas } = await import("@napi-rs/canvas");

export interface Drawing {
  readonly lighting: Lighting;
  /** From the lowest to the highest. */
  readonly pieces: readonly Piece[];
}

export interface Patch {
  readonly box: Box;
  readonly rgba: Uint8ClampedArray;
}

const WHOLE: Box = { x: 0, y: 0, width: WIDTH, height: HEIGHT };
// V8 does not see a canvas's memory and is slow to collect it, so these are all that are ever made.
const canvas = createCanvas(WIDTH, HEIGHT);
const ctx = canvas.getContext("2d");
const woods: Partial<Record<Lighting, Canvas>> = {};

export function drawingOf(scene: Scene, layout: Layout): Drawing {
  return {
    lighting: scene.progress === null ? "present" : "replay",
    pieces: [
      ...labels(scene, layout),
      ...turnMarks(scene.marks, layout),
      ...restingSeeds(scene, layout),
      ...movingSeeds(scene, layout),
    ],
  };
}

export function png(drawing: Drawing): Buffer {
  paint(drawing, [WHOLE]);
  return canvas.encodeSync("png");
}

/** The pixels that may differ from those of the drawing before. */
export function patches(drawing: Drawing, before: Drawing | null): Patch[] {
  const boxes = before?.lighting === drawing.lighting ? changedBoxes(before.pieces, drawing.pieces) : [WHOLE];
  paint(drawing, boxes);
  return boxes.map((box) => ({ box, rgba: ctx.getImageData(box.x, box.y, box.width, box.height).data }));
}

function changedBoxes(before: readonly Piece[], after: readonly Piece[]): Box[] {
  const missingFrom = (others: readonly Piece[], pieces: readonly Piece[]): Box[] => {
    const keys = new Set(others.map(({ key }) => key));
    return pieces.filter(({ key }) => !keys.has(key)).map(({ box }) => box);
  };
  return [...missingFrom(after, before), ...missingFrom(before, after)];
}

function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

function paint({ lighting, pieces }: Drawing, boxes: readonly Box[]): void {
  ctx.reset();
  ctx.beginPath();
  for (const { x, y, width, height } of boxes) ctx.rect(x, y, width, height);
  ctx.clip();
  ctx.drawImage(wood(lighting), 0, 0);
  ctx.lineJoin = "round";
  for (const piece of pieces) {
    if (!boxes.some((box) => overlap(box, piece.box))) continue;
    ctx.save();
    piece.draw(ctx);
    ctx.restore();
  }
}

function wood(lighting: Lighting): Canvas {
  if (!woods[lighting]) {
    woods[lighting] = createCanvas(WIDTH, HEIGHT);
    drawWood(woods[lighting].getContext("2d"), new Layout("south"), lighting);
  }
  return woods[lighting];
}
