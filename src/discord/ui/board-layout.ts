import { HOUSES, otherSeat, type Pit, type Seat, STORE, seedsIn } from "../../kalah/board.js";
import type { Game } from "../../kalah/game.js";
import { latestTurn } from "../../kalah/sides.js";
import { type Edge, HALVES, type Mark, MOST_DRAWN, MOST_MARKED, type Tile } from "./art/tiles.js";

type Marks = ReadonlyMap<Pit, Mark>;

/** A seat's houses from left to right, for somebody who sits at `bottom`. */
export function onScreen(seat: Seat, bottom: Seat = "south"): readonly Pit[] {
  return seat === bottom ? HOUSES[seat] : HOUSES[seat].toReversed();
}

/** The grid's four lines of tiles: two rows of houses between the stores, with their letters above and below. */
export function gridTiles(game: Game, bottom: Seat): Tile[][] {
  const top = otherSeat(bottom);
  const marks = marksOf(game);
  const count = (pit: Pit): number => seedsIn(game.position.pits, pit);
  const letters = (seat: Seat, edge: Edge): Tile[] =>
    onScreen(seat, bottom).map((house) => ({ kind: "letter", house, edge }));
  const houses = (seat: Seat): Tile[] =>
    onScreen(seat, bottom).map((house) => houseTile("house", count(house), marks.get(house)));
  const left = storeRows(top, "top", count(STORE[top]), marks.has(STORE[top]));
  const right = storeRows(bottom, "bottom", count(STORE[bottom]), marks.has(STORE[bottom]));
  return [letters(top, "top"), houses(top), houses(bottom), letters(bottom, "bottom")].map((between, row) => [
    ...(left[row] ?? []),
    ...between,
    ...(right[row] ?? []),
  ]);
}

/** A store's two tiles in each of the grid's lines. Its count is in its owner's row. */
function storeRows(seat: Seat, edge: Edge, seeds: number, lit: boolean): Tile[][] {
  const columns = HALVES.map((half) => ({ seat, edge, half }));
  const alone = seeds < 10;
  const mark = lit ? "landing" : null;
  const count = columns.map((column): Tile => {
    const digit = column.half === "left" && !alone ? Math.floor(seeds / 10) : seeds % 10;
    return { kind: "store", ...column, digit, alone };
  });
  const heap = columns.map((column): Tile => {
    const share = column.half === "left" ? Math.ceil(seeds / 2) : Math.floor(seeds / 2);
    return { kind: "heap", ...column, seeds: Math.min(share, MOST_DRAWN.heap), mark };
  });
  const corners = (row: Edge): Tile[] =>
    columns.map((column) => ({ kind: "corner", ...column, row, mark: row === edge ? null : mark }));
  return [corners("top"), ...(edge === "top" ? [count, heap] : [heap, count]), corners("bottom")];
}

export function bowlTile(game: Game, house: Pit): Tile {
  const seeds = Math.min(seedsIn(game.position.pits, house), MOST_DRAWN.bowl);
  return houseTile("bowl", seeds, marksOf(game).get(house));
}

/** A store on the upright board: a tray that fills with seeds from the left. */
export function trayTiles(game: Game, seat: Seat): Tile[] {
  const stored = seedsIn(game.position.pits, STORE[seat]);
  return (["left", "middle", "middle", "right"] as const).map((part, index) => {
    const seeds = Math.min(Math.max(0, stored - index * MOST_DRAWN.tray), MOST_DRAWN.tray);
    return { kind: "tray", seat, part, seeds };
  });
}

function houseTile(kind: "house" | "bowl", seeds: number, mark: Mark | undefined): Tile {
  return { kind, seeds, mark: mark && seeds <= MOST_MARKED[mark] ? mark : null };
}

export function marksOf(game: Game): Marks {
  const sowings = latestTurn(game)?.reports.filter((report) => report.kind === "sow") ?? [];
  const emptied = sowings.flatMap((sowing) => [sowing, ...sowing.relays]);
  const marks = new Map<Pit, Mark>(emptied.map(({ house }) => [house, "origin"]));
  // Every earlier sowing of a turn ended in the store, so only the last can have captured.
  const last = sowings.at(-1);
  if (last) marks.set(last.landing, "landing");
  if (last?.capture) marks.set(last.capture.from, "capture");
  return marks;
}
