import { HOUSES, isStore, letterOf, type Pit, SEATS, type Seat, STORE } from "../../../kalah/board.js";
import { SEAT_COLOURS, write } from "../art/canvas.js";
import { around } from "./box.js";
import { CREAM, GOLD, HOLLOW, INK, mix, WHITE } from "./colours.js";
import { type Layout, WIDTH } from "./layout.js";
import { type Piece, piece } from "./piece.js";
import type { Scene } from "./scene.js";
import { disc, stroke, traceHollow } from "./shapes.js";

const DIAL_STEPS = 12;

/** What is written on the board: letters, counts, and the replay's dial. */
export function labels({ pits, turn, progress }: Scene, layout: Layout): Piece[] {
  return [
    ...SEATS.flatMap((seat) => [
      storeRim(seat, layout),
      ...HOUSES[seat].map((house) => letter(house, seat, progress === null && turn === seat, layout)),
    ]),
    ...pits.map((seeds, pit) => count(pit, seeds.length, layout)),
    ...(progress === null ? [] : [dial(progress)]),
  ];
}

function storeRim(seat: Seat, layout: Layout): Piece {
  const box = layout.hollow(STORE[seat]);
  const centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  return piece(`rim ${seat}`, around(centre, box.width + 12, box.height + 12), (ctx) => {
    traceHollow(ctx, box, 1.5);
    stroke(ctx, 6, SEAT_COLOURS[seat]);
  });
}

/** The player to move has bright letters with a white edge. */
function letter(house: Pit, seat: Seat, isToMove: boolean, layout: Layout): Piece {
  const centre = layout.label(house);
  return piece(`letter ${house} ${isToMove}`, around(centre, 64, 46), (ctx) => {
    ctx.beginPath();
    ctx.roundRect(centre.x - 28, centre.y - 18, 56, 36, 18);
    ctx.fillStyle = mix(SEAT_COLOURS[seat], INK, isToMove ? 1 / 7 : 3 / 7);
    ctx.fill();
    if (isToMove) stroke(ctx, 3, WHITE);
    write(ctx, letterOf(house), centre, 31, WHITE);
  });
}

function count(pit: Pit, seeds: number, layout: Layout): Piece {
  const centre = layout.count(pit);
  // An empty house's count is dim, so that the eye goes to the houses with seeds.
  const colour = seeds > 0 || isStore(pit) ? WHITE : mix(CREAM, HOLLOW.floor, 3 / 7);
  return piece(`count ${seeds}`, around(centre, 68, 44), (ctx) => {
    write(ctx, String(seeds), centre, isStore(pit) ? 48 : 42, colour, isStore(pit) ? 62 : 50);
  });
}

/** A rewind symbol in a ring that fills as the replay goes on. */
function dial(progress: number): Piece {
  const centre = { x: WIDTH - 56, y: 29 };
  // The dial moves in steps, because a frame in which it changes must span from the hand to the dial, and is large.
  const turned = Math.round(progress * DIAL_STEPS) / DIAL_STEPS;
  return piece(`dial ${turned}`, around(centre, 50), (ctx) => {
    disc(ctx, centre, 23, INK);
    ctx.beginPath();
    ctx.arc(centre.x, centre.y, 20, -Math.PI / 2, (2 * turned - 0.5) * Math.PI);
    stroke(ctx, 4, GOLD);
    ctx.beginPath();
    for (const tip of [centre.x - 14, centre.x - 2]) {
      ctx.moveTo(tip, centre.y);
      ctx.lineTo(tip + 12, centre.y - 9);
      ctx.lineTo(tip + 12, centre.y + 9);
    }
    ctx.fillStyle = WHITE;
    ctx.fill();
  });
}
