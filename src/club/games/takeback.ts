import { type Game, replay } from "../../kalah/game.js";
import { succeed } from "../../kalah/result.js";
import { lastMoveBy, otherSide, type Side, sideAt, sideToMove } from "../../kalah/sides.js";
import { type Club, SECOND } from "../club.js";
import { type ClubResult, refuse } from "../refusal.js";
import { actAsPlayer, type PlayerAction, whyNoOffer } from "./play.js";
import { type GameRecord, sideOnTurn } from "./record.js";
import { beginTurn, recessEnd } from "./turns.js";
import type { GameChange } from "./writer.js";

/** A takeback leaves each side at least this long, so that nobody loses on time by it. */
const LEAST_TIME = 3 * SECOND;

/** How many increments a side has earned: one at the end of each of its turns but the first. */
function incrementsOf(game: Game, side: Side): number {
  const movers = [...game.history.map(({ seat }, index) => sideAt(game, seat, index)), sideToMove(game)];
  const turnsEnded = movers.filter((mover, index) => mover === side && movers[index + 1] === otherSide(side));
  return Math.max(0, turnsEnded.length - 1);
}

/** A takeback returns no time that was used, and removes the increments of the turns that it undoes. */
function timeAfterTakeback(record: GameRecord, earlier: Game, side: Side, now: number): number {
  const { incrementMs, deadline, game } = record;
  const beganWith = side === "first" ? record.firstMs : record.secondMs;
  if (incrementMs === null) return beganWith;
  const left =
    deadline !== null && side === sideOnTurn(record) ? Math.min(beganWith, deadline - now) : beganWith;
  const unearned = incrementMs * (incrementsOf(game, side) - incrementsOf(earlier, side));
  return Math.round(Math.max(left - unearned, LEAST_TIME));
}

/** Takes back a side's last move, and whatever has been played since. */
export function takenBack(record: GameRecord, side: Side, now: number): ClubResult<GameChange> {
  const last = lastMoveBy(record.game, side);
  if (last === null) return refuse("nothing-to-undo");
  const game = replay(record, record.moves.slice(0, last));
  const times = {
    firstMs: timeAfterTakeback(record, game, "first", now),
    secondMs: timeAfterTakeback(record, game, "second", now),
  };
  const turn = beginTurn({ ...record, ...times }, game, now, recessEnd(record, now));
  const offers = { drawOfferBy: null, takebackBy: null, declined: null };
  const [step, undone] = [record.step + 1, record.moves.slice(last)];
  return succeed({ game, step, takebackStep: step, undone, ...offers, ...times, ...turn });
}

export function allowsTakebacks({ stakes, level }: GameRecord): boolean {
  return stakes !== "rated" && level === null;
}

export function askTakeback(club: Club, action: PlayerAction): Promise<ClubResult<GameRecord>> {
  return actAsPlayer(club, action, (record, side) => {
    if (!allowsTakebacks(record)) return refuse("takeback-rated");
    if (record.takebackBy === side) return refuse("takeback-asked");
    if (lastMoveBy(record.game, side) === null) return refuse("nothing-to-undo");
    const objection = whyNoOffer(record, side);
    return objection ? refuse(objection) : succeed({ takebackBy: side });
  });
}

export function acceptTakeback(club: Club, action: PlayerAction): Promise<ClubResult<GameRecord>> {
  return actAsPlayer(club, action, (record, side, now) => {
    if (record.takebackBy !== otherSide(side))
      return refuse(record.takebackBy ? "takeback-asked" : "no-takeback");
    return takenBack(record, otherSide(side), now);
  });
}

export function declineTakeback(club: Club, action: PlayerAction): Promise<ClubResult<GameRecord>> {
  return actAsPlayer(club, action, ({ takebackBy: asker }, side) => {
    if (asker === side) return refuse("takeback-asked");
    return succeed(asker && { takebackBy: null, declined: { offer: "takeback", asker } });
  });
}
