import type { Seat } from "../../../kalah/board.js";
import { type Canvas2D, write } from "./canvas.js";
import {
  BARK,
  fill,
  inset,
  LACQUER,
  MID,
  type RoundedRect,
  SIZE,
  seedsOn,
  WHITE,
  wood,
} from "./tile-materials.js";
import { board, COLUMNS, ROWS } from "./tile-rim.js";
import type { Edge, StoreColumn, TrayPart } from "./tiles.js";

function trough(ctx: Canvas2D, box: RoundedRect, seat: Seat): void {
  fill(ctx, box, BARK);
  fill(ctx, inset(box, 3), LACQUER[seat]);
}

/** A store's hollow, around its own middle. */
const HOLLOW: RoundedRect = [-100, -190, 200, 380, 100];

/**
 * Draws the part of a store that is in this row of the grid, and moves the origin to the middle of the store's two
 * tiles there. The player at the top has the left end.
 */
function storePart(ctx: Canvas2D, { seat, edge, half }: StoreColumn, row: number, lit = false): void {
  const index = half === "left" ? 0 : 1;
  board(ctx, (edge === "top" ? 0 : COLUMNS - 2) + index, row);
  const toMiddle = (ROWS / 2 - row) * SIZE;
  ctx.translate((1 - index) * SIZE, toMiddle);
  trough(ctx, HOLLOW, seat);
  if (lit) fill(ctx, inset(HOLLOW, 10), "#ffe066");
  ctx.translate(0, MID - toMiddle);
}

export function corner(ctx: Canvas2D, column: StoreColumn, row: Edge, lit: boolean): void {
  storePart(ctx, column, row === "top" ? 0 : ROWS - 1, lit);
}

export function store(ctx: Canvas2D, column: StoreColumn, digit: number, alone: boolean): void {
  storePart(ctx, column, column.edge === "top" ? 1 : 2);
  const x = alone ? 0 : column.half === "left" ? -41 : 41;
  write(ctx, String(digit), { x, y: 0 }, 116, WHITE);
}

/** Where seeds lie in the right half of a store. The left half's are turned half round. */
const HEAP_SPOTS = [
  [20, 4],
  [26, -34],
  [55, 18],
  [22, 42],
  [62, -20],
  [62, 44],
] as const;

export function heap(ctx: Canvas2D, column: StoreColumn, seeds: number, lit: boolean): void {
  storePart(ctx, column, column.edge === "top" ? 2 : 1, lit);
  const way = column.half === "left" ? -1 : 1;
  const spots = HEAP_SPOTS.map(([x, y]) => [way * x, way * y] as const);
  seedsOn(ctx, spots, seeds, 18, column.half === "left" ? 0 : 3);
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
