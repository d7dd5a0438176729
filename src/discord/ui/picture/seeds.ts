import { type Canvas2D, type Point, SEAT_COLOURS } from "../art/canvas.js";
import { around } from "./box.js";
import { keptCanvas } from "./canvases.js";
import { GLASS, INK, mix, WHITE } from "./colours.js";
import { HAND_RADIUS, type Layout, SEED_RADIUS } from "./layout.js";
import { type Piece, piece } from "./piece.js";
import type { Flight, Scene, Seed, Spot } from "./scene.js";
import { disc, edgedStroke, traceCircle } from "./shapes.js";

/** The size of a seed's image, with its shadow. */
const SPRITE = 28;

export function restingSeeds({ pits }: Scene, layout: Layout): Piece[] {
  return pits.flatMap((seeds, pit) =>
    seeds.flatMap((seed, place) => glassSeed(seed, layout.spot({ pit, place }))),
  );
}

export function movingSeeds({ hand, flights, turn }: Scene, layout: Layout): Piece[] {
  const flying = flights.flatMap((flight) => flyingSeed(flight, layout));
  if (!hand || !turn || hand.seeds.length === 0) return flying;
  const centre = layout.track(hand.at);
  const dish = piece(`hand ${turn}`, around(centre, 2 * HAND_RADIUS + 10), (ctx) => {
    disc(ctx, centre, HAND_RADIUS, mix(SEAT_COLOURS[turn], INK, 4 / 7));
    edgedStroke(ctx, 4, SEAT_COLOURS[turn]);
  });
  const held = hand.seeds.flatMap((seed, place) => glassSeed(seed, layout.spot({ at: hand.at, place })));
  return [dish, ...held, ...flying];
}

function flyingSeed({ seed, from, to, share }: Flight, layout: Layout): Piece[] {
  if (!layout.spot(from) && !layout.spot(to)) return [];
  const pointOf = (spot: Spot): Point =>
    layout.spot(spot) ?? ("at" in spot ? layout.track(spot.at) : layout.heap(spot.pit));
  const [start, end] = [pointOf(from), pointOf(to)];
  const centre = { x: start.x + (end.x - start.x) * share, y: start.y + (end.y - start.y) * share };
  // A seed is larger in mid-air, as if nearer to the viewer.
  return glassSeed(seed, centre, 1 + 0.3 * Math.sin(share * Math.PI));
}

function glassSeed(seed: Seed, centre: Point | null, scale: number = 1): Piece[] {
  const colour = GLASS[(seed + Math.floor(seed / 7)) % GLASS.length];
  if (!centre || !colour) return [];
  const box = around({ x: Math.round(centre.x), y: Math.round(centre.y) }, SPRITE * scale);
  return [
    piece(`seed ${colour} ${scale}`, box, (ctx) => {
      const sprite = keptCanvas(colour, SPRITE, SPRITE, (small) => drawGlass(small, colour));
      ctx.drawImage(sprite, box.x, box.y, box.width, box.height);
    }),
  ];
}

/** Light enters glass at the upper left, where it glints, and gathers at the lower right. */
function drawGlass(ctx: Canvas2D, colour: string): void {
  ctx.translate(SPRITE / 2, SPRITE / 2);
  ctx.scale(SEED_RADIUS, SEED_RADIUS);
  disc(ctx, { x: 0.04, y: 0.12 }, 1.08, `${INK}99`);
  const glass = ctx.createRadialGradient(0.3, 0.45, 0, 0, 0, 1);
  glass.addColorStop(0, mix(colour, WHITE, 0.6));
  glass.addColorStop(0.55, colour);
  glass.addColorStop(1, mix(colour, INK, 0.55));
  traceCircle(ctx, { x: 0, y: 0 }, 1);
  ctx.fillStyle = glass;
  ctx.fill();
  ctx.beginPath();
  ctx.ellipse(-0.33, -0.42, 0.3, 0.18, -0.6, 0, 2 * Math.PI);
  ctx.fillStyle = WHITE;
  ctx.fill();
}
