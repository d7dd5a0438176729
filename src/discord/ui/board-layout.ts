import { HOUSES, otherSeat, type Pit, type Seat, STORE, seedsIn } from "../../kalah/board.js";
import type { Game } from "../../kalah/game.js";
import { latestTurn } from "../../kalah/sides.js";
import { type Edge, type Mark, MOST_DRAWN, MOST_MARKED, type Tile } from "./art/tiles.js";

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
  const store = (seat: Seat, edge: Edge): Tile => ({ kind: "store", seat, edge, seeds: count(STORE[seat]) });
  const heap = (seat: Seat, edge: Edge): Tile => ({
    kind: "heap",
    seat,
    edge,
    seeds: Math.min(count(STORE[seat]), MOST_DRAWN.heap),
    mark: marks.has(STORE[seat]) ? "landing" : null,
  });
  return [
    [{ kind: "arrow", edge: "top" }, ...letters(top, "top"), { kind: "void" }],
    [store(top, "top"), ...houses(top), heap(bottom, "bottom")],
    [heap(top, "top"), ...houses(bottom), store(bottom, "bottom")],
    [{ kind: "void" }, ...letters(bottom, "bottom"), { kind: "arrow", edge: "bottom" }],
  ];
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
