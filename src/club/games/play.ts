import { type Move, play } from "../../kalah/game.js";
import { succeed } from "../../kalah/result.js";
import { bothHaveMoved, otherSide, type Side, sideToMove } from "../../kalah/sides.js";
import type { Club } from "../club.js";
import { type ClubResult, refuse } from "../refusal.js";
import { changeGame } from "./change.js";
import { type GameRecord, sideOf } from "./record.js";
import { afterMove, gameEnded, lossFor } from "./turns.js";
import { isUndeliverable } from "./unshown.js";
import type { GameChange } from "./writer.js";

/** Who acts in which game. A null player is the computer. */
export interface PlayerAction {
  readonly gameId: string;
  readonly playerId: string | null;
  /** The move number that the player saw. If it is out of date, nothing happens. */
  readonly step?: number;
}

type ActionResult = Promise<ClubResult<GameRecord>>;

/**
 * Refuses anybody who is not playing. If the click is stale or the game is over, returns the game unchanged.
 */
export function actAsPlayer(
  club: Club,
  { gameId, playerId, step }: PlayerAction,
  decide: (record: GameRecord, side: Side, now: number) => ClubResult<GameChange | null>,
): ActionResult {
  return changeGame(club, gameId, (record, now) => {
    const side = sideOf(record, playerId);
    if (!side) return refuse("not-a-player");
    const stale = record.endedAt !== null || (step !== undefined && step !== record.step);
    return stale ? succeed(null) : decide(record, side, now);
  });
}

export function makeMove(club: Club, action: PlayerAction & { step: number }, move: Move): ActionResult {
  return actAsPlayer(club, action, (record, side, now) => {
    if (sideToMove(record.game) !== side) return refuse("not-your-turn");
    const played = play(record.game, move);
    return played.ok ? succeed(afterMove(record, side, played.value, now)) : refuse(played.error);
  });
}

/** The game as it stands, for one of its players. */
export function currentGame(club: Club, action: PlayerAction): ActionResult {
  return actAsPlayer(club, action, () => succeed(null));
}

export function resign(club: Club, action: PlayerAction): ActionResult {
  return actAsPlayer(club, action, (record, side, now) => succeed(lossFor(record, side, "resignation", now)));
}

export function abort(club: Club, action: PlayerAction): ActionResult {
  return actAsPlayer(club, action, (record, side, now) =>
    bothHaveMoved(record.game)
      ? refuse("too-late-to-abort")
      : succeed(lossFor(record, side, "resignation", now)),
  );
}

/** If the opponent has already offered a draw, this accepts it. */
export function offerDraw(club: Club, action: PlayerAction): ActionResult {
  return actAsPlayer(club, action, (record, side, now) => {
    if (record.level !== null) return refuse("no-draw-offer");
    if (!bothHaveMoved(record.game)) return refuse("too-early-to-draw");
    if (record.drawOfferBy === side) return refuse("draw-already-offered");
    return succeed(record.drawOfferBy ? gameEnded(record, "agreement", "draw", now) : { drawOfferBy: side });
  });
}

export function acceptDraw(club: Club, action: PlayerAction): ActionResult {
  return actAsPlayer(club, action, (record, side, now) => {
    if (record.drawOfferBy === otherSide(side)) return succeed(gameEnded(record, "agreement", "draw", now));
    return refuse(record.drawOfferBy ? "draw-already-offered" : "no-draw-offer");
  });
}

/** Ends the game if its time is up, or if its board has been out of reach for too long. */
export function checkFlag(club: Club, gameId: string): ActionResult {
  return changeGame(club, gameId, (record, now) =>
    succeed(isUndeliverable(record, now) ? gameEnded(record, "undelivered", null, now) : null),
  );
}
