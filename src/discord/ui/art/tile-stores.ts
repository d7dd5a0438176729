import type { Seat } from "../../../kalah/board.js";
import { type Canvas2D, write } from "./canvas.js";
import {
  BARK,
  disc,
  fill,
  inset,
  LACQUER,
  LIGHT,
  MID,
  type RoundedRect,
  SIZE,
  seedsOn,
  WHITE,
  wood,
} from "./tile-materials.js";
import type { Edge, TrayPart } from "./tiles.js";

function trough(ctx: Canvas2D, box: RoundedRect, seat: Seat): void {
  fill(ctx, box, BARK);
  fill(ctx, inset(box, 3), LACQUER[seat]);
}

/**
 * Draws one half of a store, with the board's round end, and moves the origin to the middle of that half's hollow. The
 * player at the top has the left end.
 */
function half(ctx: Canvas2D, seat: Seat, edge: Edge, row: Edge): void {
  const top = row === "top" ? 0 : -SIZE;
  const left = edge === "top" ? 0 : -2 * SIZE;
  wood(ctx, [left, top, 3 * SIZE, 2 * SIZE, 100]);
  const middle = edge === "top" ? MID + 4 : MID - 4;
  trough(ctx, [middle - 57, top + 16, 114, 2 * SIZE - 32, 57], seat);
  ctx.translate(middle, row === "top" ? MID + 16 : MID - 16);
}

export function store(ctx: Canvas2D, seat: Seat, edge: Edge, seeds: number): void {
  half(ctx, seat, edge, edge);
  write(ctx, String(seeds), { x: 0, y: 0 }, seeds < 10 ? 92 : 80, WHITE, 96);
}

const HEAP_SPOTS = [
  [0, 0],
  [-13, 22],
  [13, 22],
  [-26, 0],
  [26, 0],
  [-13, -22],
  [13, -22],
] as const;

export function heap(ctx: Canvas2D, seat: Seat, edge: Edge, seeds: number, lit: boolean): void {
  half(ctx, seat, edge, edge === "top" ? "bottom" : "top");
  if (lit) fill(ctx, disc(46, 0, 0), LIGHT);
  seedsOn(ctx, HEAP_SPOTS, seeds, 13, 0);
}

/** Where a tray begins and ends, seen from each of its parts, and how far that part's seeds keep from the round end. */
const TRAY_PARTS = {
  left: { from: 0, to: 3 * SIZE, shift: 12, firstColour: 0 },
  middle: { from: -SIZE, to: 2 * SIZE, shift: 0, firstColour: 2 },
  right: { from: -2 * SIZE, to: SIZE, shift: -12, firstColour: 4 },
} as const;

const TRAY_SPOTS = [
  [26, 66],
  [52, 42],
  [58, 84],
  [88, 48],
  [98, 78],
] as const;

export function tray(ctx: Canvas2D, seat: Seat, part: TrayPart, seeds: number): void {
  const { from, to, shift, firstColour } = TRAY_PARTS[part];
  const whole: RoundedRect = [from, 0, to - from, SIZE, MID];
  wood(ctx, whole);
  trough(ctx, inset(whole, 11), seat);
  ctx.translate(shift, 0);
  seedsOn(ctx, TRAY_SPOTS, seeds, 15, firstColour);
}
