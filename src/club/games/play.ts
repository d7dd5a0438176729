import { type Move, play } from "../../kalah/game.js";
import { succeed } from "../../kalah/result.js";
import { bothHaveMoved, otherSide, type Side, sideToMove } from "../../kalah/sides.js";
import type { Club } from "../club.js";
import { type ClubResult, refuse } from "../refusal.js";
import { changeGame, type Decide } from "./change.js";
import { changeGameAs } from "./clicks.js";
import { isSlow } from "./clock.js";
import { isUndeliverable } from "./pauses.js";
import { detailsOn, type GameRecord, sideOf } from "./record.js";
import { afterMove, lossFor, withEnding } from "./turns.js";
import type { GameChange } from "./writer.js";

/** Who acts in which game. A null player is the computer. */
export interface PlayerAction {
  readonly gameId: string;
  readonly playerId: string | null;
  /** The move number that the player saw. If it is out of date, nothing happens. */
  readonly step?: number;
  /** The game, if the caller has just read it. */
  readonly read?: GameRecord;
}

type ActionResult = Promise<ClubResult<GameRecord>>;

type PlayerDecision = (record: GameRecord, side: Side, now: number) => ClubResult<GameChange | null>;

/** Refuses anybody who is not playing. If the click is stale or the game is over, leaves the game unchanged. */
function asPlayer({ playerId, step }: PlayerAction, decide: PlayerDecision): Decide {
  return (record, now) => {
    const side = sideOf(record, playerId);
    if (!side) return refuse("not-a-player");
    const stale = record.endedAt !== null || (step !== undefined && step !== record.step);
    return stale ? succeed(null) : decide(record, side, now);
  };
}

export function actAsPlayer(club: Club, action: PlayerAction, decide: PlayerDecision): ActionResult {
  return changeGame(club, action.read ?? action.gameId, asPlayer(action, decide));
}

/** A move saves the time of its click in its own statement. Any other click is recorded after its handler. */
function moveAsPlayer(club: Club, action: PlayerAction, decide: PlayerDecision): ActionResult {
  return changeGameAs(club, action.playerId, action.read ?? action.gameId, asPlayer(action, decide));
}

type MoveAction = PlayerAction & { step: number };

function decideMove(record: GameRecord, side: Side, move: Move, now: number): ClubResult<GameChange> {
  if (sideToMove(record.game) !== side) return refuse("not-your-turn");
  const played = play(record.game, move);
  return played.ok ? succeed(afterMove(record, side, played.value, now)) : refuse(played.error);
}

export function makeMove(club: Club, action: MoveAction, move: Move): ActionResult {
  return moveAsPlayer(club, action, (record, side, now) => decideMove(record, side, move, now));
}

/** Makes the move, unless the player confirms their moves in such a game. Then it comes back as `preview`. */
export async function proposeMove(
  club: Club,
  action: MoveAction,
  move: Move,
): Promise<ClubResult<{ record: GameRecord; preview: Move | null }>> {
  let preview: Move | null = null;
  const result = await moveAsPlayer(club, action, (record, side, now) => {
    const decided = decideMove(record, side, move, now);
    if (!decided.ok || !isSlow(record) || !detailsOn(record, side)?.confirmMoves) return decided;
    preview = move;
    return succeed(null);
  });
  return result.ok ? succeed({ record: result.value, preview }) : result;
}

/** A game that has just been read, ended first if its time is up. */
export function upToDate(club: Club, read: GameRecord): ActionResult {
  return changeGame(club, read, () => succeed(null));
}

/** The game as it stands, for one of its players. */
export function currentGame(club: Club, action: PlayerAction): ActionResult {
  return actAsPlayer(club, action, () => succeed(null));
}

function givenUp(record: GameRecord, side: Side, now: number): GameChange {
  return { endedBy: side, ...lossFor(record, side, "resignation", now) };
}

function drawAgreed(side: Side, now: number): GameChange {
  return { endedBy: side, ...withEnding("agreement", "draw", now) };
}

export function resign(club: Club, action: PlayerAction): ActionResult {
  return actAsPlayer(club, action, (record, side, now) => succeed(givenUp(record, side, now)));
}

export function abort(club: Club, action: PlayerAction): ActionResult {
  return actAsPlayer(club, action, (record, side, now) =>
    bothHaveMoved(record.game) ? refuse("too-late-to-abort") : succeed(givenUp(record, side, now)),
  );
}

/** Why a player may not offer a draw or ask for a takeback now. A board has room for one offer, and nobody may nag. */
export function whyNoOffer(
  { drawOfferBy, takebackBy, declined }: GameRecord,
  side: Side,
): "offer-open" | "just-declined" | null {
  if (drawOfferBy || takebackBy) return "offer-open";
  return declined?.asker === side ? "just-declined" : null;
}

/** If the opponent has already offered a draw, this accepts it. */
export function offerDraw(club: Club, action: PlayerAction): ActionResult {
  return actAsPlayer(club, action, (record, side, now) => {
    if (record.level !== null) return refuse("no-draw-offer");
    if (!bothHaveMoved(record.game)) return refuse("too-early-to-draw");
    if (record.drawOfferBy === side) return refuse("draw-already-offered");
    if (record.drawOfferBy) return succeed(drawAgreed(side, now));
    const objection = whyNoOffer(record, side);
    return objection ? refuse(objection) : succeed({ drawOfferBy: side });
  });
}

export function acceptDraw(club: Club, action: PlayerAction): ActionResult {
  return actAsPlayer(club, action, (record, side, now) => {
    if (record.drawOfferBy === otherSide(side)) return succeed(drawAgreed(side, now));
    return refuse(record.drawOfferBy ? "draw-already-offered" : "no-draw-offer");
  });
}

export function declineDraw(club: Club, action: PlayerAction): ActionResult {
  return actAsPlayer(club, action, ({ drawOfferBy: asker }, side) => {
    if (asker === side) return refuse("draw-already-offered");
    return succeed(asker && { drawOfferBy: null, declined: { offer: "draw", asker } });
  });
}

/** Ends the game if its time is up, or if its board has been out of reach for too long. */
export function checkFlag(club: Club, gameId: string): ActionResult {
  return changeGame(club, gameId, (record, now) =>
    succeed(isUndeliverable(record, now) ? withEnding("undelivered", null, now) : null),
  );
}
