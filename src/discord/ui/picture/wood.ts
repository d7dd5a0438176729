import { PIT_COUNT, type Pit } from "../../../kalah/board.js";
import type { Canvas2D } from "../art/canvas.js";
import type { Box } from "./box.js";
import { HOLLOW, type Lighting, mix, WOODS } from "./colours.js";
import { HEIGHT, Layout, WIDTH } from "./layout.js";
import { traceHollow, traceTrack } from "./shapes.js";

type Wood = (typeof WOODS)[Lighting];
const CORNER = 34;

/** The empty board. It looks the same from either seat, so the seats' colours are left to the pieces. */
export function drawWood(ctx: Canvas2D, lighting: Lighting): void {
  const [wood, layout] = [WOODS[lighting], new Layout("south")];
  ctx.roundRect(0, 0, WIDTH, HEIGHT, CORNER);
  ctx.fillStyle = wood.plain;
  ctx.fill();
  // The light and the dark wood must cover the same pixels, because a GIF frame cannot make a pixel transparent again.
  ctx.globalCompositeOperation = "source-atop";
  grain(ctx, wood, lighting === "present");
  bevel(ctx, wood);
  groove(ctx, layout, wood);
  for (let pit: Pit = 0; pit < PIT_COUNT; pit++) carve(ctx, layout.hollow(pit), wood);
}

/** Draws the wood's grain. A replay goes without the fine grain, which takes many bytes. */
function grain(ctx: Canvas2D, wood: Wood, hasFineGrain: boolean): void {
  for (let line = 0; line < 64; line += hasFineGrain ? 1 : 4) {
    const top = line * 7.6 - 20 + 3 * Math.sin(line * 12.9);
    ctx.beginPath();
    for (let x = 0; x <= WIDTH; x += 12)
      ctx.lineTo(x, top + 9 * Math.sin(x / 150 + top / 95) + 3 * Math.sin(x / 53 - top / 41));
    const isBand = line % 4 === 0;
    ctx.lineWidth = isBand ? 12 + 6 * Math.sin(line * 2.3) : 1.8 + Math.sin(line * 5.1);
    ctx.strokeStyle = isBand && line % 12 !== 0 ? wood.light : wood.grain;
    ctx.globalAlpha = isBand ? 0.2 : 0.26 + 0.16 * Math.sin(line * 7.7);
    ctx.stroke();
  }
  ctx.globalAlpha = 1;
}

function bevel(ctx: Canvas2D, wood: Wood): void {
  for (const [inset, colour] of [
    [4.5, vertical(ctx, 0, HEIGHT, [wood.light, wood.grain])],
    [1.5, wood.edge],
  ] as const) {
    ctx.beginPath();
    ctx.roundRect(inset, inset, WIDTH - 2 * inset, HEIGHT - 2 * inset, CORNER - inset);
    ctx.lineWidth = 3.5;
    ctx.strokeStyle = colour;
    ctx.stroke();
  }
}

function groove(ctx: Canvas2D, layout: Layout, wood: Wood): void {
  ctx.lineWidth = 4;
  ctx.strokeStyle = mix(wood.grain, wood.edge, 0.4);
  traceTrack(ctx, layout, 0, PIT_COUNT);
  ctx.stroke();
}

/** Lit from above: the upper wall is in shadow, and the lower lip shines. */
function carve(ctx: Canvas2D, box: Box, wood: Wood): void {
  traceHollow(ctx, box, 3.5);
  ctx.fillStyle = vertical(ctx, box.y, box.y + box.height, [wood.edge, wood.grain, wood.light]);
  ctx.fill();
  const rings = 9;
  for (let ring = 0; ring < rings; ring++) {
    // The walls are steep at the lip and level out towards the floor.
    const depth = ring * 0.9 + ring ** 2 * 0.22;
    traceHollow(ctx, { ...box, y: box.y + depth * 0.7, height: box.height - depth * 0.3 }, -depth);
    ctx.fillStyle = mix(HOLLOW.wall, HOLLOW.floor, (ring + 1) / rings);
    ctx.fill();
  }
}

function vertical(ctx: Canvas2D, top: number, bottom: number, colours: string[]): Canvas2D["fillStyle"] {
  const gradient = ctx.createLinearGradient(0, top, 0, bottom);
  for (const [index, colour] of colours.entries())
    gradient.addColorStop(index / (colours.length - 1), colour);
  return gradient;
}
