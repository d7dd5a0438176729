import { type Pit, type Seat, STORE, seedsIn } from "../../kalah/board.js";
import type { Game } from "../../kalah/game.js";
import { type Tile, tileName } from "./art/tiles.js";
import { SEAT_SQUARES, unicodeBoard } from "./board-in-unicode.js";
import { describeBoard } from "./board-in-words.js";
import { bowlTile, gridTiles, trayTiles } from "./board-layout.js";
import type { RenderOptions, Tiles } from "./render-options.js";
import { lines } from "./text.js";

/** The board in sentences for text mode, else in the uploaded emojis, else in Unicode. */
export function boardText(render: RenderOptions, game: Game, bottom: Seat = "south"): string {
  const { textMode, tiles, style } = render;
  if (textMode) return describeBoard(render, game);
  if (!tiles) return unicodeBoard(game.position, bottom);
  // A heading enlarges emojis. Eight are 220 px wide in this size, and in the largest they would wrap on a phone.
  const heading = style === "compact" ? "" : "## ";
  return lines(...gridTiles(game, bottom).map((row) => heading + markup(tiles, row)));
}

/** The emoji for a house's button. */
export function pitEmoji(
  { tiles }: RenderOptions,
  game: Game,
  house: Pit,
): { id: string; name: string } | { name: string } {
  const [, name, id] = (tiles && /^<:(\w+):(\d+)>$/.exec(markup(tiles, [bowlTile(game, house)]))) ?? [];
  return name && id ? { id, name } : { name: seedsIn(game.position.pits, house) > 0 ? "🟤" : "⚫" };
}

/** A seat's store on a line of its own, about as wide as two buttons. */
export function storeLine({ tiles }: RenderOptions, game: Game, seat: Seat): string {
  if (tiles) return `# ${markup(tiles, trayTiles(game, seat))}`;
  return `# ${SEAT_SQUARES[seat]} ${seedsIn(game.position.pits, STORE[seat])}`;
}

function markup(tiles: Tiles, row: readonly Tile[]): string {
  return row.map((tile) => tiles.get(tileName(tile))).join("");
}
