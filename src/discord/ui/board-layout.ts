import { HOUSES, otherSeat, type Pit, type Seat, STORE, seedsIn } from "../../kalah/board.js";
import type { Game } from "../../kalah/game.js";
import { latestTurn } from "../../kalah/sides.js";
import {
  BOWL_SEEDS,
  type End,
  type Mark,
  MOST_MARKED,
  type Tile,
  type TileRow,
  TRAY_PIECE_SEEDS,
} from "./art/tiles.js";

type Marks = ReadonlyMap<Pit, Mark>;

/** A seat's houses from left to right, for somebody who sits at `bottom`. */
export function onScreen(seat: Seat, bottom: Seat = "south"): readonly Pit[] {
  return seat === bottom ? HOUSES[seat] : HOUSES[seat].toReversed();
}

/** The grid's three lines of tiles: two rows of houses, with the stores and the letters between them. */
export function gridTiles(game: Game, bottom: Seat): Tile[][] {
  const top = otherSeat(bottom);
  const marks = marksOf(game);
  const plank = (seat: Seat, row: TileRow): Tile[] => [
    { kind: "initial", seat, row },
    ...HOUSES[seat].map((house): Tile => ({ kind: "house", ...contentsOf(game, marks, house) })),
    { kind: "arrow", seat, row, lit: marks.has(STORE[seat]) },
  ];
  const letters = HOUSES[bottom].map((_, column): Tile => ({ kind: "letters", bottom, column }));
  return [
    plank(top, "top").toReversed(),
    [storeTile(game, top), ...letters, storeTile(game, bottom)],
    plank(bottom, "bottom"),
  ];
}

export function bowlTile(game: Game, house: Pit): Tile {
  const { seeds, mark } = contentsOf(game, marksOf(game), house);
  return { kind: "bowl", seeds: Math.min(seeds, BOWL_SEEDS), mark };
}

/** A store on the upright board: its count, in the middle of a tray that fills with seeds outward. */
export function trayTiles(game: Game, seat: Seat): Tile[] {
  const stored = seedsIn(game.position.pits, STORE[seat]);
  const half = (end: End, seeds: number): Tile[] => {
    const inner = Math.min(seeds, TRAY_PIECE_SEEDS);
    return [
      { kind: "tray", end, outer: false, seeds: inner },
      { kind: "tray", end, outer: true, seeds: Math.min(seeds - inner, TRAY_PIECE_SEEDS) },
    ];
  };
  return [
    ...half("left", Math.ceil(stored / 2)).toReversed(),
    storeTile(game, seat),
    ...half("right", Math.floor(stored / 2)),
  ];
}

function storeTile({ position }: Game, seat: Seat): Tile {
  return { kind: "store", seat, seeds: seedsIn(position.pits, STORE[seat]) };
}

function contentsOf({ position }: Game, marks: Marks, house: Pit): { seeds: number; mark: Mark | null } {
  const seeds = seedsIn(position.pits, house);
  const mark = marks.get(house);
  return { seeds, mark: mark && seeds <= MOST_MARKED[mark] ? mark : null };
}

function marksOf(game: Game): Marks {
  const sowings = latestTurn(game)?.reports.filter((report) => report.kind === "sow") ?? [];
  const emptied = sowings.flatMap((sowing) => [sowing, ...sowing.relays]);
  const marks = new Map<Pit, Mark>(emptied.map(({ house }) => [house, "origin"]));
  // Every earlier sowing of a turn ended in the store, so only the last can have captured.
  const last = sowings.at(-1);
  if (last) marks.set(last.landing, marks.has(last.landing) ? "return" : "landing");
  if (last?.capture) marks.set(last.capture.from, "capture");
  return marks;
}
