import type { Seat } from "../../../kalah/board.js";
import { type Canvas2D, traceBurst, write } from "./canvas.js";
import {
  CENTRE,
  CORNER,
  disc,
  FACE_MID,
  hollow,
  INK,
  LACQUER,
  light,
  MID,
  SHADOW,
  SIZE,
  seed,
  trace,
  wood,
} from "./tile-materials.js";
import type { End, Mark } from "./tiles.js";

const PIT_RADIUS = 56;

export function house(ctx: Canvas2D, seeds: number, mark: Mark | null): void {
  wood(ctx);
  pit(ctx, mark, PIT_RADIUS);
  // The seeds crowd together rather than climb the sides, where they would blur into the count.
  const shown = Math.min(seeds, seeds < 10 ? 6 : 5);
  const step = Math.min(0.55, (seeds < 10 ? 2.3 : 1.6) / (shown - 1 || 1));
  const places = Array.from({ length: shown }, (_, index) => index - (shown - 1) / 2);
  for (const place of places.toSorted((a, b) => Math.abs(b) - Math.abs(a))) {
    const angle = place * step;
    seed(ctx, MID + 43 * Math.sin(angle), FACE_MID + 43 * Math.cos(angle), 11, seeds + places.indexOf(place));
  }
  const onBright = mark !== null && mark !== "origin";
  // An empty pit's count is dim, so that the eye goes to the pits with seeds.
  const colour = onBright ? INK : seeds > 0 ? "#ffffff" : "#c39a73";
  const size = seeds === 0 ? 58 : seeds < 10 ? 76 : 68;
  write(ctx, String(seeds), { x: MID, y: FACE_MID - (seeds > 0 ? 11 : 0) }, size, colour, 84);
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
  wood(ctx, MID);
  pit(ctx, mark, 53);
  const { middle, radius, reach } = BOWL_PATTERNS.findLast(({ from }) => from <= seeds) ?? BOWL_PATTERNS[0];
  // In a marked bowl the seeds shrink inward, so that the mark shows around them.
  const scale = mark ? 0.8 : 1;
  ringOfSeeds(ctx, seeds - middle, reach * scale, radius * scale, 0);
  ringOfSeeds(ctx, middle, middle > 1 ? radius * scale : 0, radius * scale, 2);
}

function ringOfSeeds(ctx: Canvas2D, count: number, reach: number, radius: number, firstColour: number): void {
  for (let index = 0; index < count; index++) {
    const angle = (2 * Math.PI * (index + 0.5)) / count;
    seed(ctx, MID + reach * Math.sin(angle), FACE_MID + reach * Math.cos(angle), radius, firstColour + index);
  }
}

export function store(ctx: Canvas2D, seat: Seat, seeds: number): void {
  wood(ctx, CORNER);
  hollow(ctx, [7, 5, SIZE - 14, 111, 22], LACQUER[seat]);
  write(ctx, String(seeds), CENTRE, seeds < 10 ? 92 : 84, "#ffffff", 100);
}

/** Where the seeds lie in a piece of the tray, beginning at the side nearest the count. */
const TRAY_SPOTS = [
  [18, 78],
  [22, 43],
  [46, 64],
  [54, 31],
  [70, 87],
  [80, 52],
  [102, 70],
] as const;

export function tray(ctx: Canvas2D, end: End, outer: boolean, seeds: number): void {
  // Drawn to the right of the count, and mirrored for the left.
  if (end === "left") ctx.setTransform(-1, 0, 0, 1, SIZE, 0);
  wood(ctx, outer ? [0, MID, MID, 0] : [CORNER, 0, 0, CORNER]);
  hollow(ctx, [outer ? 4 - SIZE : 4, 9, 2 * SIZE - 14, 103, [26, 52, 52, 26]], SHADOW);
  const firstColour = Number(outer) + (end === "left" ? 2 : 0);
  for (const [index, [x, y]] of TRAY_SPOTS.slice(0, seeds).entries())
    seed(ctx, x + (outer ? -2 : 9), y, 14, firstColour + index);
}

/** The marks differ in shape and brightness, so that none depends on its colour. */
function pit(ctx: Canvas2D, mark: Mark | null, radius: number): void {
  hollow(ctx, disc(radius), SHADOW);
  if (mark === "capture") burst(ctx, radius - 1);
  if (mark === "landing" || mark === "return") light(ctx, radius);
  if (mark === "origin" || mark === "return") {
    ctx.lineWidth = 8;
    ctx.strokeStyle = mark === "origin" ? "#ffd873" : "#c47a1c";
    trace(ctx, disc(radius - (mark === "origin" ? 8 : 13)));
    ctx.stroke();
  }
}

function burst(ctx: Canvas2D, radius: number): void {
  traceBurst(ctx, CENTRE, radius, radius * 0.64);
  ctx.fillStyle = "#ffa04a";
  ctx.fill();
}
