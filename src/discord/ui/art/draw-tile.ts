import { letterOf, type Pit, type Seat, STORE } from "../../../kalah/board.js";
import { type Canvas2D, font, reusedCanvas, SEAT_COLOURS } from "./canvas.js";
import type { Mark, Tile } from "./tiles.js";

// Tiles are drawn at 128 px and read at 22, so nothing that matters is thinner than 10.
const SIZE = 128;
const MID = SIZE / 2;
const SEEDS = ["#f6dfa4", "#8fd0a8", "#f2a65a", "#a9c8f0", "#eeb0bc"];
const INK = "#24120a";

const picture = reusedCanvas(SIZE);

export function drawTile(tile: Tile): Buffer {
  return picture((ctx) => {
    if (tile.kind === "letter") return letter(ctx, tile.pit, tile.mark);
    if (tile.kind === "corner") return;
    if (tile.kind === "house") return house(ctx, tile.seeds);
    if (tile.kind === "store") return storeMiddle(ctx, tile.seeds);
    return "seat" in tile ? storeEnd(ctx, tile.kind, tile.seat, tile.fill) : plank(ctx);
  });
}

function wood(ctx: Canvas2D, radii: number[]): void {
  ctx.beginPath();
  ctx.roundRect(0, 0, SIZE, SIZE, radii);
  ctx.clip();
  ctx.fillStyle = "#c98f52";
  ctx.fillRect(0, 0, SIZE, SIZE);
  ctx.strokeStyle = "#a96f3855";
  for (const [index, y] of [9, 31, 48, 73, 96, 118].entries()) {
    ctx.lineWidth = 2 + (index % 3) * 1.5;
    ctx.beginPath();
    ctx.moveTo(0, y);
    ctx.bezierCurveTo(40, y - 6, 88, y + 6, SIZE, y);
    ctx.stroke();
  }
}

function hollow(ctx: Canvas2D, top: number, height: number): void {
  ctx.beginPath();
  ctx.roundRect(5, top, SIZE - 10, height, MID);
  ctx.fillStyle = "#4a2814";
  ctx.fill();
  ctx.lineWidth = 5;
  ctx.strokeStyle = "#74431f";
  ctx.stroke();
}

function seed(ctx: Canvas2D, x: number, y: number, index: number, size: number): void {
  ctx.beginPath();
  ctx.ellipse(x, y, size, size * 0.82, index * 1.1, 0, 2 * Math.PI);
  ctx.fillStyle = SEEDS[index % SEEDS.length] as string;
  ctx.fill();
  ctx.lineWidth = 2;
  ctx.strokeStyle = INK;
  ctx.stroke();
}

function numeral(ctx: Canvas2D, count: number, middle: number): void {
  const text = String(count);
  ctx.font = font(count < 10 ? 82 : 70);
  ctx.textAlign = "center";
  const baseline = middle + (count < 10 ? 30 : 26);
  ctx.lineJoin = "round";
  ctx.lineWidth = 16;
  ctx.strokeStyle = INK;
  if (count > 0) ctx.strokeText(text, MID, baseline, 92);
  // An empty pit recedes, so that the eye finds the seeds.
  ctx.fillStyle = count > 0 ? "#ffffff" : "#b08a68";
  ctx.fillText(text, MID, baseline, 92);
}

function house(ctx: Canvas2D, seeds: number): void {
  wood(ctx, [0]);
  hollow(ctx, 5, SIZE - 10);
  // Beside two digits there is room for fewer.
  const shown = Math.min(seeds, seeds < 10 ? 9 : 5);
  for (let index = 0; index < shown; index++) {
    // They gather at the bottom and climb both sides, clear of the numeral.
    const angle = Math.PI / 2 + (index - (shown - 1) / 2) * 0.45;
    seed(ctx, MID + 47 * Math.cos(angle), MID + 47 * Math.sin(angle), index + seeds, 11.5);
  }
  numeral(ctx, seeds, seeds > 0 ? MID - 8 : MID);
}

/** The chevrons show which way each row is sown. */
function plank(ctx: Canvas2D): void {
  wood(ctx, [0]);
  ctx.strokeStyle = "#96602e";
  ctx.lineWidth = 10;
  ctx.lineCap = "round";
  ctx.lineJoin = "round";
  for (const [y, way] of [
    [32, -1],
    [96, 1],
  ] as const) {
    ctx.beginPath();
    ctx.moveTo(MID - 10 * way, y - 17);
    ctx.lineTo(MID + 10 * way, y);
    ctx.lineTo(MID - 10 * way, y + 17);
    ctx.stroke();
  }
}

function storeMiddle(ctx: Canvas2D, seeds: number): void {
  wood(ctx, [0]);
  hollow(ctx, -SIZE, 3 * SIZE);
  numeral(ctx, seeds, MID);
}

const HEAP = [
  [64, 44],
  [42, 62],
  [86, 62],
  [64, 76],
  [30, 90],
  [98, 90],
  [52, 104],
  [78, 106],
] as const;

function storeEnd(ctx: Canvas2D, end: "top" | "bottom", seat: Seat, fill: number): void {
  // Drawn as the top of North's store, and mirrored for the other three.
  ctx.translate(seat === "south" ? SIZE : 0, end === "bottom" ? SIZE : 0);
  ctx.scale(seat === "south" ? -1 : 1, end === "bottom" ? -1 : 1);
  wood(ctx, [44, 0, 0, 0]);
  hollow(ctx, 10, 3 * SIZE);
  ctx.beginPath();
  ctx.arc(MID, 69, 53, Math.PI, 0);
  ctx.lineWidth = 12;
  ctx.lineCap = "round";
  ctx.strokeStyle = SEAT_COLOURS[seat];
  ctx.stroke();
  const shown = (end === "bottom" ? [0, 3, 6, 8] : [0, 0, 3, 8])[fill] ?? 0;
  const spots = end === "bottom" ? HEAP : HEAP.toReversed();
  for (const [index, [x, y]] of spots.slice(0, shown).entries()) seed(ctx, x, y, index, 14);
}

/** A ring where the move began, a disc where it ended, and a burst where it captured. */
function letter(ctx: Canvas2D, pit: Pit, mark: Mark | null): void {
  const colour = SEAT_COLOURS[pit <= STORE.south ? "south" : "north"];
  ctx.beginPath();
  if (mark === "capture") {
    for (let point = 0; point < 16; point++) {
      const reach = point % 2 === 0 ? 64 : 44;
      ctx.lineTo(
        MID + reach * Math.sin((point * Math.PI) / 8),
        MID - reach * Math.cos((point * Math.PI) / 8),
      );
    }
  } else if (mark) ctx.arc(MID, MID, mark === "origin" ? 55 : 60, 0, 2 * Math.PI);
  ctx.lineWidth = 11;
  ctx.strokeStyle = "#d99a00";
  ctx.fillStyle = mark === "capture" ? "#c2269c" : "#1f9254";
  if (mark === "origin") ctx.stroke();
  else ctx.fill();

  ctx.font = font(mark ? 70 : 78);
  ctx.textAlign = "center";
  ctx.fillStyle = mark === "landing" || mark === "capture" ? "#ffffff" : colour;
  const { actualBoundingBoxAscent: up, actualBoundingBoxDescent: down } = ctx.measureText(letterOf(pit));
  ctx.fillText(letterOf(pit), MID, mark ? MID + (up - down) / 2 : MID + 28);
}
