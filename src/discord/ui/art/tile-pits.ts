import { type Canvas2D, traceBurst, write } from "./canvas.js";
import {
  BARK,
  disc,
  fill,
  INK,
  inset,
  LIGHT,
  MID,
  type RoundedRect,
  SHADOW,
  SIZE,
  seed,
  WHITE,
  wood,
} from "./tile-materials.js";
import type { Mark } from "./tiles.js";

/** A house has its count in the middle, and at most this many seeds along its lower rim. */
const HOUSE_SEEDS = 5;

export function house(ctx: Canvas2D, seeds: number, mark: Mark | null): void {
  wood(ctx, [-SIZE, -SIZE, 3 * SIZE, 3 * SIZE, 0]);
  pit(ctx, [7, 7, SIZE - 14, SIZE - 14, 50], mark, 15);
  const shown = Math.min(seeds, HOUSE_SEEDS);
  for (let index = 0; index < shown; index++) {
    const across = (index - (shown - 1) / 2) * (shown < HOUSE_SEEDS ? 21 : 17);
    seed(ctx, MID + across, 104 - across ** 2 / 170, 11, seeds + index);
  }
  // An empty pit's count is dim, so that the eye goes to the pits with seeds.
  const colour = mark === "landing" ? INK : seeds > 0 || mark ? WHITE : "#c39a73";
  write(ctx, String(seeds), { x: MID, y: seeds > 0 ? 50 : MID }, seeds < 10 ? 84 : 74, colour, 90);
}

/** How a bowl lays out `from` or more seeds: how many lie in the middle, their radius, and how far out the rest lie. */
const BOWL_PATTERNS = [
  { from: 0, middle: 0, radius: 21, reach: 0 },
  { from: 2, middle: 0, radius: 19, reach: 24 },
  { from: 4, middle: 0, radius: 18, reach: 28 },
  { from: 5, middle: 1, radius: 16, reach: 34 },
  { from: 8, middle: 1, radius: 14.5, reach: 35 },
  { from: 10, middle: 3, radius: 13.5, reach: 37 },
] as const;

/** Draws a house for a button. It has only seeds, because the button's label shows the count. */
export function bowl(ctx: Canvas2D, seeds: number, mark: Mark | null): void {
  wood(ctx, disc(MID));
  pit(ctx, disc(MID - 6), mark, 28);
  const { middle, radius, reach } = BOWL_PATTERNS.findLast(({ from }) => from <= seeds) ?? BOWL_PATTERNS[0];
  // In a marked bowl the seeds shrink inward, so that the mark shows around them.
  const scale = mark ? 0.7 : 1;
  ringOfSeeds(ctx, seeds - middle, reach * scale, radius * scale, 0);
  ringOfSeeds(ctx, middle, middle > 1 ? radius * scale : 0, radius * scale, 2);
}

function ringOfSeeds(ctx: Canvas2D, count: number, reach: number, radius: number, firstColour: number): void {
  for (let index = 0; index < count; index++) {
    const angle = (2 * Math.PI * (index + 0.5)) / count;
    seed(ctx, MID + reach * Math.sin(angle), MID + reach * Math.cos(angle), radius, firstColour + index);
  }
}

/** The marks spill over the pit's rim, to be seen at a glance. They differ in shape, so that none depends on colour. */
function pit(ctx: Canvas2D, hollow: RoundedRect, mark: Mark | null, ringWidth: number): void {
  if (mark === "origin" || mark === "landing") {
    const rim = inset(hollow, -6);
    fill(ctx, rim, INK);
    fill(ctx, inset(rim, 3), mark === "origin" ? "#ffe53d" : LIGHT);
    if (mark === "origin") fill(ctx, inset(rim, ringWidth), SHADOW);
    return;
  }
  fill(ctx, hollow, BARK);
  fill(ctx, inset(hollow, 2), SHADOW);
  if (mark === "capture") burst(ctx);
}

function burst(ctx: Canvas2D): void {
  traceBurst(ctx, { x: MID, y: MID }, 61, 44);
  ctx.fillStyle = "#d926a9";
  ctx.fill();
  ctx.lineWidth = 6;
  ctx.lineJoin = "round";
  ctx.strokeStyle = "#ffb3ea";
  ctx.stroke();
}
