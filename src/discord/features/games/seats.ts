import { ratingOf } from "../../../club/games/player-details.js";
import {
  detailsOn,
  type GameRecord,
  playerOn,
  type RatingChange,
  sideOf,
} from "../../../club/games/record.js";
import { GLOBAL } from "../../../club/ladders.js";
import type { Seat } from "../../../kalah/board.js";
import type { Game } from "../../../kalah/game.js";
import { type Side, seatOf, sideAt } from "../../../kalah/sides.js";
import { levelName, playerName, SEAT_MARKS } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots } from "../../ui/text.js";
import { ratingText } from "../ratings/leaderboard-view.js";

// Who sits where on a board. `game` may be an earlier state than the record's, and so before a swap.

/** A player's own seat, and South for anybody else. */
export function bottomSeat(record: GameRecord, game: Game, viewerId: string | null): Seat {
  const side = viewerId === null ? undefined : sideOf(record, viewerId);
  return side ? seatOf(game, side) : "south";
}

export function ratingChangeOf(record: GameRecord, side: Side): RatingChange | undefined {
  return record.ratingChanges.find(
    ({ pool, playerId }) => pool === (record.serverId ?? GLOBAL) && playerId === playerOn(record, side),
  );
}

/** The computer's level, or a person's rating. Once the game is over, only the rating that it was played at. */
function strengthOf(render: RenderOptions, record: GameRecord, side: Side): string | null {
  const details = detailsOn(record, side);
  if (!details) return record.level === null ? null : levelName(render, record.level);
  const change = ratingChangeOf(record, side);
  if (record.endedAt !== null && !change) return null;
  const rating = change ? String(Math.round(change.before)) : ratingText(ratingOf(details));
  return render.textMode ? render.t("game.rating", { rating }) : rating;
}

export function seatLines(render: RenderOptions, record: GameRecord, game: Game): (seat: Seat) => string {
  return (seat) => {
    const side = sideAt(game, seat);
    const line = joinWithDots(
      playerName(render, record, side),
      render.t(`seat.${seat}`),
      strengthOf(render, record, side),
    );
    return render.textMode ? line : `${SEAT_MARKS[seat]} ${line}`;
  };
}
