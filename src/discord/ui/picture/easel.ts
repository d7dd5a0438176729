import { type Box, merged, overlap } from "./box.js";
import { keptCanvas } from "./canvases.js";
import type { Lighting } from "./colours.js";
import { labels } from "./labels.js";
import { HEIGHT, type Layout, WIDTH } from "./layout.js";
import { turnMarks } from "./marks.js";
import type { Piece } from "./piece.js";
import type { Scene } from "./scene.js";
import { movingSeeds, restingSeeds } from "./seeds.js";
import { drawWood } from "./wood.js";

export interface Drawing {
  readonly lighting: Lighting;
  /** The pieces in drawing order, so that later ones lie on top. */
  readonly pieces: readonly Piece[];
}

export interface Patch {
  readonly box: Box;
  readonly rgba: Uint8ClampedArray;
}

const WHOLE: Box = { x: 0, y: 0, width: WIDTH, height: HEIGHT };
const canvas = keptCanvas("easel", WIDTH, HEIGHT);
const ctx = canvas.getContext("2d");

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

/** Paints a frame, and returns only the areas that may differ from the frame before. */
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
  return merged([...missingFrom(after, before), ...missingFrom(before, after)]);
}

function paint({ lighting, pieces }: Drawing, boxes: readonly Box[]): void {
  ctx.reset();
  ctx.beginPath();
  for (const { x, y, width, height } of boxes) ctx.rect(x, y, width, height);
  ctx.clip();
  ctx.drawImage(
    keptCanvas(lighting, WIDTH, HEIGHT, (wood) => drawWood(wood, lighting)),
    0,
    0,
  );
  ctx.lineJoin = "round";
  for (const piece of pieces) {
    if (!boxes.some((box) => overlap(box, piece.box))) continue;
    ctx.save();
    piece.draw(ctx);
    ctx.restore();
  }
}
