import { HOUSES, PIT_COUNT, type Pit, SEATS, type Seat, STORE } from "../../../kalah/board.js";
import { SEAT_COLOURS, traceBurst, write } from "../art/canvas.js";
import { around } from "./box.js";
import { CAPTURE, GOLD, INK, mix, WHITE, WOODS } from "./colours.js";
import { type Layout, MIDDLE } from "./layout.js";
import { type Piece, piece } from "./piece.js";
import type { Marks } from "./scene.js";
import { disc, edgedStroke, stroke, traceTrack } from "./shapes.js";

/** A ring where a sowing began, a disc where it ended and a burst where it captured. */
export function turnMarks(
  { began, ended, passed, captured, swept, gained, swap }: Marks,
  layout: Layout,
): Piece[] {
  return [
    ...passed.map((pit) => stretch(pit, layout)),
    ...SEATS.flatMap((seat) => HOUSES[seat].slice(0, -1)).map((pit) =>
      arrow(pit, passed.includes(pit), layout),
    ),
    ...began.map((pit) => ring(pit, layout)),
    ...ended.map((pit) => dot(pit, began.includes(pit), layout)),
    ...captured.map(({ pit, seeds }) => burst(pit, seeds, layout)),
    ...swept.map(({ pit, seeds }) => leftover(pit, seeds, layout)),
    ...SEATS.filter((seat) => gained[seat] > 0).map((seat) => gain(seat, gained[seat], layout)),
    ...(swap === null ? [] : [swapSign(swap)]),
  ];
}

function stretch(pit: Pit, layout: Layout): Piece {
  const [from, to] = [layout.track(pit), layout.track((pit + 1) % PIT_COUNT)];
  const centre = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  return piece(
    "stretch",
    around(centre, Math.abs(to.x - from.x) + 14, Math.abs(to.y - from.y) + 14),
    (ctx) => {
      ctx.lineCap = "butt";
      traceTrack(ctx, layout, pit, pit + 1);
      edgedStroke(ctx, 6, GOLD);
    },
  );
}

/** Shows the direction of sowing, between a house and the next. */
function arrow(pit: Pit, isPassed: boolean, layout: Layout): Piece {
  const { x, y } = layout.track(pit + 0.5);
  const way = Math.sign(x - layout.track(pit).x);
  return piece(`arrow ${isPassed}`, around({ x, y }, 32), (ctx) => {
    const size = isPassed ? 11 : 9;
    ctx.beginPath();
    ctx.moveTo(x - size * way, y - size);
    ctx.lineTo(x + size * way, y);
    ctx.lineTo(x - size * way, y + size);
    ctx.closePath();
    if (isPassed) stroke(ctx, 4, INK);
    ctx.fillStyle = isPassed ? GOLD : mix(WOODS.present.grain, WOODS.present.edge, 0.4);
    ctx.fill();
  });
}

function ring(pit: Pit, layout: Layout): Piece {
  const centre = layout.track(pit);
  return piece("ring", around(centre, 40), (ctx) => {
    disc(ctx, centre, 12.5, WOODS.present.edge);
    edgedStroke(ctx, 5, GOLD);
  });
}

function dot(pit: Pit, isInRing: boolean, layout: Layout): Piece {
  const centre = layout.track(pit);
  return piece(`dot ${isInRing}`, around(centre, 36), (ctx) => {
    if (!isInRing) disc(ctx, centre, 15.5, INK);
    disc(ctx, centre, isInRing ? 7 : 13.5, WHITE);
  });
}

function burst(pit: Pit, seeds: number, layout: Layout): Piece {
  const centre = layout.heap(pit);
  return piece(`burst ${seeds}`, around(centre, 80), (ctx) => {
    traceBurst(ctx, centre, 36, 27);
    ctx.fillStyle = CAPTURE;
    ctx.fill();
    stroke(ctx, 2, mix(CAPTURE, WHITE, 0.6));
    write(ctx, `−${seeds}`, centre, 30, WHITE, 48);
  });
}

function leftover(pit: Pit, seeds: number, layout: Layout): Piece {
  const centre = layout.heap(pit);
  return piece(`leftover ${seeds}`, around(centre, 66, 36), (ctx) =>
    write(ctx, `−${seeds}`, centre, 30, GOLD, 58),
  );
}

function gain(seat: Seat, seeds: number, layout: Layout): Piece {
  const centre = layout.label(STORE[seat]);
  return piece(`gain ${seeds}`, around(centre, 82, 46), (ctx) => {
    ctx.beginPath();
    ctx.roundRect(centre.x - 38, centre.y - 19, 76, 38, 19);
    ctx.fillStyle = GOLD;
    ctx.fill();
    stroke(ctx, 2.5, INK);
    write(ctx, `+${seeds}`, centre, 32, INK, 64);
  });
}

/** Two arrows in the seats' colours, which chase each other half round. */
function swapSign(share: number): Piece {
  return piece(`swap ${share}`, around(MIDDLE, 90), (ctx) => {
    disc(ctx, MIDDLE, 39, INK);
    stroke(ctx, 4, GOLD);
    ctx.translate(MIDDLE.x, MIDDLE.y);
    ctx.rotate(share * Math.PI);
    for (const seat of SEATS) {
      ctx.rotate(Math.PI);
      ctx.beginPath();
      ctx.arc(0, 0, 21, -0.8 * Math.PI, -0.05 * Math.PI);
      stroke(ctx, 8, SEAT_COLOURS[seat]);
      ctx.beginPath();
      ctx.moveTo(9, -5);
      ctx.lineTo(33, -5);
      ctx.lineTo(21, 11);
      ctx.fillStyle = SEAT_COLOURS[seat];
      ctx.fill();
    }
  });
}
