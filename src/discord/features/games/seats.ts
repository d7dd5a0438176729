import { type GameRecord, playerOn, sideOf } from "../../../club/games/record.js";
import type { Seat } from "../../../kalah/board.js";
import type { Game } from "../../../kalah/game.js";
import { seatOf, sideAt } from "../../../kalah/sides.js";
import { briefName, playerName, SEAT_MARKS, seatName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots } from "../../ui/text.js";

// Who sits where on a board. `game` may be an earlier state than the record's, and so before a swap.

/** A player's own seat, and South for anybody else. */
export function bottomSeat(record: GameRecord, game: Game, viewerId: string | null): Seat {
  const side = viewerId === null ? undefined : sideOf(record, viewerId);
  return side ? seatOf(game, side) : "south";
}

export function seatLines(render: RenderOptions, record: GameRecord, game: Game): (seat: Seat) => string {
  // A swap exchanges the names. Upright has its buttons between them, and a name that wraps would move those.
  const nameOf = render.style === "upright" && game.rules.opening === "pie" ? briefName : playerName;
  return (seat) => {
    const side = sideAt(game, seat);
    const line = joinWithDots(
      nameOf(render, record, side),
      playerOn(record, side) === null && render.t("name.computer"),
    );
    return render.textMode ? joinWithDots(line, seatName(render, seat)) : `${SEAT_MARKS[seat]} ${line}`;
  };
}
