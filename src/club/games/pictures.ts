// Either player may switch one game to the picture style, and back. Nobody's preferences change with it.

import { succeed } from "../../kalah/result.js";
import type { Club } from "../club.js";
import { type BoardStyle, DEFAULT_STYLE } from "../players/styles.js";
import type { ClubResult } from "../refusal.js";
import { actAsPlayer, type PlayerAction } from "./play.js";
import { detailsOn, type GameRecord, sideOf } from "./record.js";

export function switchPicture(
  club: Club,
  action: PlayerAction,
  on: boolean,
): Promise<ClubResult<GameRecord>> {
  return actAsPlayer(club, action, ({ shared, pictures }, side) =>
    // A shared board follows whoever chose last, so their choice replaces the opponent's.
    succeed({ pictures: { ...(shared ? null : pictures), [side]: on } }),
  );
}

/** Undefined if no choice applies to this board. */
function choiceFor(record: GameRecord, viewerId: string | null): boolean | undefined {
  const { shared, pictures } = record;
  const ofSharedBoard = shared ? (pictures?.first ?? pictures?.second) : undefined;
  if (viewerId === null) return ofSharedBoard;
  const side = sideOf(record, viewerId);
  if (!side) return undefined;
  return pictures?.[side] ?? (detailsOn(record, side)?.boardStyle ? undefined : ofSharedBoard);
}

/** The style of somebody's own board, or with a null `viewerId` of the shared one. It is `usual` until a player switches. */
export function styleOfBoard(record: GameRecord, viewerId: string | null, usual: BoardStyle): BoardStyle {
  const choice = choiceFor(record, viewerId);
  if (choice) return "picture";
  return choice === false && usual === "picture" ? DEFAULT_STYLE : usual;
}
