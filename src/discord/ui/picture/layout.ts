import { HOUSES_PER_ROW, isStore, ownerOf, PIT_COUNT, type Pit, type Seat } from "../../../kalah/board.js";
import type { Point } from "../art/canvas.js";
import { around, type Box } from "./box.js";
import type { Spot } from "./scene.js";

// A phone shows this 280 px wide, so text is at least 30 px and marks are at least 5 px thick.
// The shape is within 11:7, because a wider gallery collapses while it loads, which moves the buttons under it.
export const [WIDTH, HEIGHT] = [720, 460];
export const SEED_RADIUS = 11.5;
export const HAND_RADIUS = 32;

export const MIDDLE: Point = { x: WIDTH / 2, y: HEIGHT / 2 };
const HALF_LAP = PIT_COUNT / 2;
const PITCH = 86;

// The bottom player's measurements, from the picture's middle. The top player's are the same, turned half round.
const HOUSE = { y: 104, width: 76, height: 136 };
const STORE = { x: 304, width: 80, height: 336 };
const TRACK = { y: 16, reach: 35 };
const COUNT_Y = { house: 144, store: 130 };
const LABEL_Y = 197;

/** Where a pit's seeds lie, from its heap's middle. Seeds beyond these are counted but not drawn. */
export function placesIn(pit: Pit): readonly Point[] {
  return isStore(pit) ? STORE_PLACES : HOUSE_PLACES;
}

/** Where things are, with one seat at the bottom. */
export class Layout {
  constructor(readonly bottom: Seat) {}

  hollow(pit: Pit): Box {
    const { width, height } = isStore(pit) ? STORE : HOUSE;
    return around(this.column(pit, isStore(pit) ? 0 : HOUSE.y), width, height);
  }

  count(pit: Pit): Point {
    return this.column(pit, isStore(pit) ? COUNT_Y.store : COUNT_Y.house);
  }

  /** Where a house's letter, or what a store gained, is written. */
  label(pit: Pit): Point {
    return this.column(pit, LABEL_Y);
  }

  /** The middle of the part of a pit that holds the seeds. */
  heap(pit: Pit): Point {
    return this.column(pit, isStore(pit) ? -30 : 82);
  }

  /** A point on the track that runs round the middle. `at` is a pit's number, with a fraction between pits. */
  track(at: number): Point {
    const fromFirstHouse = at % HALF_LAP;
    const last = HOUSES_PER_ROW - 1;
    if (fromFirstHouse <= last) return this.turned(at, houseX(fromFirstHouse), TRACK.y);
    const angle = ((fromFirstHouse - last) * Math.PI) / 2;
    return this.turned(at, houseX(last) + TRACK.reach * Math.sin(angle) ** 0.8, TRACK.y * Math.cos(angle));
  }

  /** Where a seed is drawn, or null if its heap is too full to show it. */
  spot(spot: Spot): Point | null {
    if ("at" in spot) {
      const [hand, offset] = [this.track(spot.at), HAND_PLACES[spot.place]];
      return offset ? { x: hand.x + offset.x, y: hand.y + offset.y } : null;
    }
    const { pit, place } = spot;
    const offset = placesIn(pit)[place];
    if (!offset) return null;
    // Each pit's heap is mirrored and nudged differently, so that equal heaps do not look identical.
    const [heap, way] = [this.heap(pit), ownerOf(pit) === this.bottom ? 1 : -1];
    return {
      x: heap.x + offset.x * (pit % 2 === 0 ? 1 : -1) + 2 * Math.sin(pit * 7.3 + place * 4.1),
      y: heap.y + offset.y * way + 2 * Math.sin(pit * 3.7 + place * 9.2),
    };
  }

  private column(pit: Pit, y: number): Point {
    return this.turned(pit, isStore(pit) ? STORE.x : houseX(pit % HALF_LAP), y);
  }

  private turned(at: number, x: number, y: number): Point {
    const way = ownerOf(at) === this.bottom ? 1 : -1;
    return { x: MIDDLE.x + x * way, y: MIDDLE.y + y * way };
  }
}

function houseX(index: number): number {
  return (index - (HOUSES_PER_ROW - 1) / 2) * PITCH;
}

/** A honeycomb of places within reach of a heap's middle, the nearest first. */
function layer(reachX: number, reachY: number, shift: Point): Point[] {
  const places: Point[] = [];
  for (let column = -2; column <= 2; column++) {
    for (let row = -8; row <= 8; row++) {
      const [x, y] = [column * 20 + shift.x, (row + (column % 2) / 2) * 21.5 + shift.y];
      if (Math.hypot(x, Math.max(0, Math.abs(y) - (reachY - reachX))) <= reachX) places.push({ x, y });
    }
  }
  return places.sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));
}

function heapPlaces(reachX: number, reachY: number): Point[] {
  return [...layer(reachX, reachY, { x: 0, y: 10.75 }), ...layer(reachX - 6, reachY - 3, { x: 10, y: -2 })];
}

// No seed is drawn at the edge of a house that is next to its printed count.
const HOUSE_PLACES = heapPlaces(26, 34).filter(({ y }) => y < 26);
const STORE_PLACES = heapPlaces(27, 124);
export const HAND_PLACES: Point[] = [0, 2, 4, 1, 3, 5]
  .map((sixth) => ({ x: 18 * Math.sin((sixth * Math.PI) / 3), y: -18 * Math.cos((sixth * Math.PI) / 3) }))
  .concat({ x: 0, y: 0 });
