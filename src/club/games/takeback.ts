import { replay } from "../../kalah/game.js";
import { succeed } from "../../kalah/result.js";
import { lastMoveBy, otherSide, type Side } from "../../kalah/sides.js";
import type { Club } from "../club.js";
import { type ClubResult, refuse } from "../refusal.js";
import { actAsPlayer, type PlayerAction } from "./play.js";
import { type GameRecord, sideOnTurn } from "./record.js";
import { beginTurn, withNotice } from "./turns.js";
import type { GameChange } from "./writer.js";

/** Takes back a side's last move, and whatever has been played since. Time that has been used stays used. */
export function takenBack(record: GameRecord, side: Side, now: number): ClubResult<GameChange> {
  const last = lastMoveBy(record.game, side);
  if (last === null) return refuse("nothing-to-undo");
  const game = replay(record, record.moves.slice(0, last));
  const timeOf = (each: Side, beganWith: number): number =>
    record.incrementMs !== null && record.deadline !== null && each === sideOnTurn(record)
      ? Math.min(beganWith, Math.round(record.deadline - now))
      : beganWith;
  const times = { firstMs: timeOf("first", record.firstMs), secondMs: timeOf("second", record.secondMs) };
  const turn = beginTurn({ ...record, ...times }, game, now);
  const offers = { drawOfferBy: null, takebackBy: null };
  const alertAt = record.hasAlert ? now : turn.alertAt;
  return succeed({ game, step: record.step + 1, ...offers, ...times, ...turn, alertAt });
}

export function allowsTakebacks({ stakes, level }: GameRecord): boolean {
  return stakes !== "rated" && level === null;
}

export function askTakeback(club: Club, action: PlayerAction): Promise<ClubResult<GameRecord>> {
  return actAsPlayer(club, action, (record, side, now) => {
    if (!allowsTakebacks(record)) return refuse("takeback-rated");
    if (record.takebackBy === side) return refuse("takeback-asked");
    if (lastMoveBy(record.game, side) === null) return refuse("nothing-to-undo");
    // If both ask at once, the first request stands, and the second player now sees it.
    return succeed(record.takebackBy ? null : { takebackBy: side, ...withNotice(record, "takeback", now) });
  });
}

export function acceptTakeback(club: Club, action: PlayerAction): Promise<ClubResult<GameRecord>> {
  return actAsPlayer(club, action, (record, side, now) => {
    if (record.takebackBy === otherSide(side)) return takenBack(record, record.takebackBy, now);
    return refuse(record.takebackBy ? "takeback-asked" : "no-takeback");
  });
}
