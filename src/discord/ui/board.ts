import { HOUSES, type Pit, SEATS, type Seat, STORE, seedsIn } from "../../kalah/board.js";
import type { Game } from "../../kalah/game.js";
import { type Tile, tileName, unmarked } from "./art/tiles.js";
import { SEAT_SQUARES, unicodeBoard } from "./board-in-unicode.js";
import { describeBoard } from "./board-in-words.js";
import { bowlTile, gridTiles, trayTiles } from "./board-layout.js";
import type { RenderOptions } from "./render-options.js";
import { lines, small } from "./text.js";

const ALL_HOUSES = SEATS.flatMap((seat) => HOUSES[seat]);

/** The board in sentences for text mode, else in the uploaded emojis, else in Unicode. */
export function boardText(render: RenderOptions, game: Game, bottom: Seat = "south"): string {
  if (render.textMode) return describeBoard(render, game);
  const rows = markupOf(render, gridTiles(game, bottom));
  if (!rows) return unicodeBoard(game.position, bottom);
  // Headings would enlarge the emojis, but their margins part the board into planks.
  return lines(...(render.style === "compact" ? rows.map((row) => small(row)) : rows));
}

/** The emoji for each house's button. */
export function pitEmojis(render: RenderOptions, game: Game): (house: Pit) => { id?: string; name: string } {
  const bowls = markupOf(
    render,
    ALL_HOUSES.map((house) => [bowlTile(game, house)]),
  );
  return (house) => {
    const [, name, id] = /^<:(\w+):(\d+)>$/.exec(bowls?.[ALL_HOUSES.indexOf(house)] ?? "") ?? [];
    return name && id ? { id, name } : { name: seedsIn(game.position.pits, house) > 0 ? "🟤" : "⚫" };
  };
}

/** A seat's store on a line of its own, about as wide as two buttons. */
export function storeLine(render: RenderOptions, game: Game, seat: Seat): string {
  const trays = markupOf(
    render,
    SEATS.map((each) => trayTiles(game, each)),
  );
  return `# ${trays?.[SEATS.indexOf(seat)] ?? SEAT_SQUARES[seat]} ${seedsIn(game.position.pits, STORE[seat])}`;
}

/** Whether boards have begun to mark the last turn. */
export function showsMarks({ tiles, textMode }: RenderOptions): boolean {
  return !textMode && Boolean(tiles?.has(tileName({ kind: "house", seeds: 0, mark: "origin" })));
}

/**
 * Each row in emojis, or null if a tile has yet to be uploaded. If only marks are missing, the rows go without any,
 * because a change to Unicode would move the buttons under a board.
 */
function markupOf({ tiles }: RenderOptions, rows: readonly (readonly Tile[])[]): string[] | null {
  if (!tiles) return null;
  const markup = (shown: (tile: Tile) => Tile): string[] | null => {
    const emojis = rows.map((row) => row.map((tile) => tiles.get(tileName(shown(tile)))));
    return emojis.some((row) => row.includes(undefined)) ? null : emojis.map((row) => row.join(""));
  };
  return markup((tile) => tile) ?? markup(unmarked);
}
