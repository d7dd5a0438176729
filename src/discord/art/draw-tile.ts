import { letterOf, type Pit, type Seat, STORE } from "../../kalah/board.js";
import { font, type Pen, picture, SEAT_COLOURS } from "./canvas.js";
import type { Mark, Tile } from "./tiles.js";

// Tiles are drawn at 128 px and read at 22, so nothing that matters is thinner than 10.
const SIZE = 128;
const MID = SIZE / 2;
const SEEDS = ["#f6dfa4", "#8fd0a8", "#f2a65a", "#a9c8f0", "#eeb0bc"];
const INK = "#24120a";

export function drawTile(tile: Tile): Promise<Buffer> {
  return picture(SIZE, SIZE, (pen) => {
    if (tile.kind === "letter") return letter(pen, tile.pit, tile.mark);
    if (tile.kind === "corner") return;
    if (tile.kind === "house") return house(pen, tile.seeds);
    if (tile.kind === "store") return storeMiddle(pen, tile.seeds);
    return "seat" in tile ? storeEnd(pen, tile.kind, tile.seat, tile.fill) : plank(pen);
  });
}

function wood(pen: Pen, radii: number[]): void {
  pen.beginPath();
  pen.roundRect(0, 0, SIZE, SIZE, radii);
  pen.clip();
  pen.fillStyle = "#c98f52";
  pen.fillRect(0, 0, SIZE, SIZE);
  pen.strokeStyle = "#a96f3855";
  for (const [index, y] of [9, 31, 48, 73, 96, 118].entries()) {
    pen.lineWidth = 2 + (index % 3) * 1.5;
    pen.beginPath();
    pen.moveTo(0, y);
    pen.bezierCurveTo(40, y - 6, 88, y + 6, SIZE, y);
    pen.stroke();
  }
}

function hollow(pen: Pen, top: number, height: number): void {
  pen.beginPath();
  pen.roundRect(5, top, SIZE - 10, height, MID);
  pen.fillStyle = "#4a2814";
  pen.fill();
  pen.lineWidth = 5;
  pen.strokeStyle = "#74431f";
  pen.stroke();
}

function seed(pen: Pen, x: number, y: number, index: number, size: number): void {
  pen.beginPath();
  pen.ellipse(x, y, size, size * 0.82, index * 1.1, 0, 2 * Math.PI);
  pen.fillStyle = SEEDS[index % SEEDS.length] as string;
  pen.fill();
  pen.lineWidth = 2;
  pen.strokeStyle = INK;
  pen.stroke();
}

function numeral(pen: Pen, count: number, middle: number): void {
  const text = String(count);
  pen.font = font(count < 10 ? 82 : 70);
  pen.textAlign = "center";
  const baseline = middle + (count < 10 ? 30 : 26);
  pen.lineJoin = "round";
  pen.lineWidth = 16;
  pen.strokeStyle = INK;
  if (count > 0) pen.strokeText(text, MID, baseline, 92);
  // An empty pit recedes, so that the eye finds the seeds.
  pen.fillStyle = count > 0 ? "#ffffff" : "#b08a68";
  pen.fillText(text, MID, baseline, 92);
}

function house(pen: Pen, seeds: number): void {
  wood(pen, [0]);
  hollow(pen, 5, SIZE - 10);
  // Beside two digits there is room for fewer.
  const shown = Math.min(seeds, seeds < 10 ? 9 : 5);
  for (let index = 0; index < shown; index++) {
    // They gather at the bottom and climb both sides, clear of the numeral.
    const angle = Math.PI / 2 + (index - (shown - 1) / 2) * 0.45;
    seed(pen, MID + 47 * Math.cos(angle), MID + 47 * Math.sin(angle), index + seeds, 11.5);
  }
  numeral(pen, seeds, seeds > 0 ? MID - 8 : MID);
}

/** The chevrons show which way each row is sown. */
function plank(pen: Pen): void {
  wood(pen, [0]);
  pen.strokeStyle = "#96602e";
  pen.lineWidth = 10;
  pen.lineCap = "round";
  pen.lineJoin = "round";
  for (const [y, way] of [
    [32, -1],
    [96, 1],
  ] as const) {
    pen.beginPath();
    pen.moveTo(MID - 10 * way, y - 17);
    pen.lineTo(MID + 10 * way, y);
    pen.lineTo(MID - 10 * way, y + 17);
    pen.stroke();
  }
}

function storeMiddle(pen: Pen, seeds: number): void {
  wood(pen, [0]);
  hollow(pen, -SIZE, 3 * SIZE);
  numeral(pen, seeds, MID);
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

function storeEnd(pen: Pen, end: "top" | "bottom", seat: Seat, fill: number): void {
  // Drawn as the top of North's store, and mirrored for the other three.
  pen.translate(seat === "south" ? SIZE : 0, end === "bottom" ? SIZE : 0);
  pen.scale(seat === "south" ? -1 : 1, end === "bottom" ? -1 : 1);
  wood(pen, [44, 0, 0, 0]);
  hollow(pen, 10, 3 * SIZE);
  pen.beginPath();
  pen.arc(MID, 69, 53, Math.PI, 0);
  pen.lineWidth = 12;
  pen.lineCap = "round";
  pen.strokeStyle = SEAT_COLOURS[seat];
  pen.stroke();
  const shown = (end === "bottom" ? [0, 3, 6, 8] : [0, 0, 3, 8])[fill] ?? 0;
  const spots = end === "bottom" ? HEAP : HEAP.toReversed();
  for (const [index, [x, y]] of spots.slice(0, shown).entries()) seed(pen, x, y, index, 14);
}

/** A ring where the move began, a disc where it ended, and a burst where it captured. */
function letter(pen: Pen, pit: Pit, mark: Mark | null): void {
  const colour = SEAT_COLOURS[pit <= STORE.south ? "south" : "north"];
  pen.beginPath();
  if (mark === "capture") {
    for (let point = 0; point < 16; point++) {
      const reach = point % 2 === 0 ? 64 : 44;
      pen.lineTo(
        MID + reach * Math.sin((point * Math.PI) / 8),
        MID - reach * Math.cos((point * Math.PI) / 8),
      );
    }
  } else if (mark) pen.arc(MID, MID, mark === "origin" ? 55 : 60, 0, 2 * Math.PI);
  pen.lineWidth = 11;
  pen.strokeStyle = "#d99a00";
  pen.fillStyle = mark === "capture" ? "#c2269c" : "#1f9254";
  if (mark === "origin") pen.stroke();
  else pen.fill();

  pen.font = font(mark ? 70 : 78);
  pen.textAlign = "center";
  pen.fillStyle = mark === "landing" || mark === "capture" ? "#ffffff" : colour;
  const { actualBoundingBoxAscent: up, actualBoundingBoxDescent: down } = pen.measureText(letterOf(pit));
  pen.fillText(letterOf(pit), MID, mark ? MID + (up - down) / 2 : MID + 28);
}
