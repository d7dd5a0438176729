import { HOUSES, letterOf, type Pit, type Seat, STORE, seedsIn, seedsInAll } from "../../kalah/board.js";
import type { Game } from "../../kalah/game.js";
import { type Mark, type Tile, tileName } from "./art/tiles.js";
import { describeBoard } from "./board-in-words.js";
import type { RenderOptions, Tiles } from "./render-options.js";
import { lines } from "./text.js";

/** A seat's houses from left to right, for somebody who sits at `bottom`. */
export function onScreen(seat: Seat, bottom: Seat = "south"): readonly Pit[] {
  return seat === bottom ? HOUSES[seat] : HOUSES[seat].toReversed();
}

/** The board in sentences for text mode, else in the uploaded emojis, else in Unicode. */
export function boardText(render: RenderOptions, game: Game, _bottom: Seat = "south"): string {
  if (render.textMode) return describeBoard(render, game);
  return render.tiles ? drawnGrid(render.tiles, game) : unicodeGrid(game);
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

function drawnGrid(tiles: Tiles, game: Game): string {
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
    [letter(STORE.north), ...onScreen("north").map(letter), { kind: "corner" }],
    [end("top", "north"), ...onScreen("north").map(house), end("top", "south")],
    [store("north"), ...HOUSES.south.map((): Tile => ({ kind: "plank" })), store("south")],
    [end("bottom", "north"), ...HOUSES.south.map(house), end("bottom", "south")],
    [{ kind: "corner" }, ...HOUSES.south.map(letter), letter(STORE.south)],
  ];
  return lines(...rows.map((row) => row.map((tile) => tiles.get(tileName(tile))).join("")));
}

const WOOD = "🟫";
const STORE_WALLS: Readonly<Record<Seat, string>> = { south: "🟦", north: "🟥" };

/** A count, a house's letter, or an emoji that only fills the space. */
type Cell = number | { readonly pit: Pit } | string;

/**
 * Unicode has number emoji only up to 10, and text is never as wide as an emoji on every device.
 * So a column with a larger count is written entirely as two-character inline code, to stay aligned.
 */
function unicodeGrid({ position: { pits } }: Game): string {
  const storeColumn = (seat: Seat): Cell[] => [
    WOOD,
    STORE_WALLS[seat],
    seedsIn(pits, STORE[seat]),
    STORE_WALLS[seat],
    WOOD,
  ];
  const houseColumns = onScreen("north").map((north, index): Cell[] => {
    const south = HOUSES.south[index] as Pit;
    return [{ pit: north }, seedsIn(pits, north), WOOD, seedsIn(pits, south), { pit: south }];
  });
  const columns = [storeColumn("north"), ...houseColumns, storeColumn("south")].map((cells) =>
    cells.map(cells.some((cell) => typeof cell === "number" && cell > 10) ? asCode : asEmoji),
  );
  // The spaces also keep neighbouring letters from joining into country flag emojis.
  return lines(...[0, 1, 2, 3, 4].map((row) => columns.map((cells) => cells[row]).join(" ")));
}

function asEmoji(cell: Cell): string {
  if (typeof cell === "number") return cell === 10 ? "🔟" : `${cell}\ufe0f\u20e3`;
  return typeof cell === "string" ? cell : String.fromCodePoint(0x1f1e6 + (cell.pit % 7));
}

function asCode(cell: Cell): string {
  const text = typeof cell === "object" ? letterOf(cell.pit) : typeof cell === "number" ? String(cell) : "··";
  return `\`${text.padStart(2, "\u00a0")}\``;
}
