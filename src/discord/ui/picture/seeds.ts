import { SEAT_COLOURS } from "../art/canvas.js";
import { GLASS, INK, mix, WHITE } from "./colours.js";
import { around, HAND_RADIUS, type Layout, type Point, SEED_RADIUS } from "./layout.js";
import { type Piece, piece } from "./piece.js";
import type { Flight, Scene, Seed, Spot } from "./scene.js";
import { disc, edgedStroke, traceCircle } from "./shapes.js";

const TINTS = GLASS.map((colour) => ({
  glow: mix(colour, WHITE, 0.55),
  body: colour,
  rim: mix(colour, INK, 0.55),
}));

export function restingSeeds({ pits }: Scene, layout: Layout): Piece[] {
  return pits.flatMap((seeds, pit) =>
    seeds.flatMap((seed, place) => glassSeed(seed, layout.spot({ pit, place }))),
  );
}

export function movingSeeds({ hand, flights, turn }: Scene, layout: Layout): Piece[] {
  const flying = flights.flatMap((flight) => flyingSeed(flight, layout));
  if (!hand || !turn) return flying;
  const centre = layout.track(hand.at);
  const dish = piece(`hand ${turn}`, around(centre, 2 * HAND_RADIUS + 10), (ctx) => {
    disc(ctx, centre, HAND_RADIUS, mix(SEAT_COLOURS[turn], INK, 4 / 7));
    edgedStroke(ctx, 4, SEAT_COLOURS[turn]);
  });
  const held = hand.seeds.flatMap((seed, place) => glassSeed(seed, layout.spot({ at: hand.at, place })));
  return [dish, ...held, ...flying];
}

function flyingSeed({ seed, from, to, share }: Flight, layout: Layout): Piece[] {
  const pointOf = (spot: Spot): Point =>
    layout.spot(spot) ?? ("at" in spot ? layout.track(spot.at) : layout.heap(spot.pit));
  const [start, end] = [pointOf(from), pointOf(to)];
  const centre = { x: start.x + (end.x - start.x) * share, y: start.y + (end.y - start.y) * share };
  // Larger in mid-air, as if nearer.
  return glassSeed(seed, centre, SEED_RADIUS * (1 + 0.3 * Math.sin(share * Math.PI)));
}

/** Light enters glass at the upper left, where it glints, and gathers at the lower right. */
function glassSeed(seed: Seed, centre: Point | null, radius: number = SEED_RADIUS): Piece[] {
  const tint = TINTS[(seed + Math.floor(seed / 7)) % TINTS.length];
  if (!centre || !tint) return [];
  const [x, y] = [Math.round(centre.x), Math.round(centre.y)];
  return [
    piece(`seed ${tint.body} ${radius}`, around({ x, y }, 2 * radius + 8), (ctx) => {
      disc(ctx, { x: x + 0.5, y: y + 1.5 }, radius + 1, `${INK}99`);
      const glass = ctx.createRadialGradient(x + radius * 0.3, y + radius * 0.45, 0, x, y, radius);
      glass.addColorStop(0, tint.glow);
      glass.addColorStop(0.55, tint.body);
      glass.addColorStop(1, tint.rim);
      traceCircle(ctx, { x, y }, radius);
      ctx.fillStyle = glass;
      ctx.fill();
      ctx.beginPath();
      ctx.ellipse(x - radius * 0.33, y - radius * 0.42, radius * 0.3, radius * 0.18, -0.6, 0, 2 * Math.PI);
      ctx.fillStyle = WHITE;
      ctx.fill();
    }),
  ];
}
