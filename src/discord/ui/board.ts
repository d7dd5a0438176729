import { HOUSES, otherSeat, type Pit, type Seat, STORE, seedsIn, seedsInAll } from "../../kalah/board.js";
import type { Game } from "../../kalah/game.js";
import { type Mark, type Tile, tileName } from "./art/tiles.js";
import { SEAT_SQUARES, unicodeBoard } from "./board-in-unicode.js";
import { describeBoard } from "./board-in-words.js";
import { onScreen } from "./board-layout.js";
import type { RenderOptions, Tiles } from "./render-options.js";
import { lines } from "./text.js";

export { onScreen };

/** The board in sentences for text mode, else in the uploaded emojis, else in Unicode. */
export function boardText(render: RenderOptions, game: Game, bottom: Seat = "south"): string {
  if (render.textMode) return describeBoard(render, game);
  if (!render.tiles) return unicodeBoard(game.position, bottom);
  return drawnGrid(render.tiles, game, bottom, render.style === "compact" ? "" : "## ");
}

/** The emoji for a house's button. */
export function pitEmoji(
  { tiles }: RenderOptions,
  game: Game,
  house: Pit,
): { id: string; name: string } | { name: string } {
  const seeds = seedsIn(game.position.pits, house);
  const [, name, id] = /^<:(\w+):(\d+)>$/.exec(tiles?.get(tileName({ kind: "house", seeds })) ?? "") ?? [];
  return name && id ? { id, name } : { name: seeds > 0 ? "🟤" : "⚫" };
}

/** A seat's store on a line of its own. */
export function storeLine({ tiles }: RenderOptions, game: Game, seat: Seat): string {
  const seeds = seedsIn(game.position.pits, STORE[seat]);
  return `# ${tiles?.get(tileName({ kind: "store", seeds })) ?? `${SEAT_SQUARES[seat]} ${seeds}`}`;
}

function marksOf({ history }: Game): Map<Pit, Mark> {
  const last = history.at(-1);
  if (last?.kind !== "sow") return new Map();
  const marks = new Map<Pit, Mark>([
    [last.house, "origin"],
    [last.landing, "landing"],
  ]);
  return last.capture ? marks.set(last.capture.from, "capture") : marks;
}

function drawnGrid(tiles: Tiles, game: Game, bottom: Seat, heading: string): string {
  const top = otherSeat(bottom);
  const { pits } = game.position;
  const marks = marksOf(game);
  const letter = (pit: Pit): Tile => ({ kind: "letter", pit, mark: marks.get(pit) ?? null });
  const house = (pit: Pit): Tile => ({ kind: "house", seeds: seedsIn(pits, pit) });
  const store = (seat: Seat): Tile => ({ kind: "store", seeds: seedsIn(pits, STORE[seat]) });
  // A store looks full when it holds half of all the seeds.
  const fillOf = (seat: Seat): number =>
    Math.min(3, Math.ceil((6 * seedsIn(pits, STORE[seat])) / seedsInAll(pits)));
  const end = (kind: "top" | "bottom", seat: Seat): Tile => ({ kind, seat, fill: fillOf(seat) });
  const rows: Tile[][] = [
    [letter(STORE[top]), ...onScreen(top, bottom).map(letter), { kind: "corner" }],
    [end("top", top), ...onScreen(top, bottom).map(house), end("top", bottom)],
    [store(top), ...HOUSES[bottom].map((): Tile => ({ kind: "plank" })), store(bottom)],
    [end("bottom", top), ...HOUSES[bottom].map(house), end("bottom", bottom)],
    [{ kind: "corner" }, ...HOUSES[bottom].map(letter), letter(STORE[bottom])],
  ];
  return lines(...rows.map((row) => heading + row.map((tile) => tiles.get(tileName(tile))).join("")));
}
