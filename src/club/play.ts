import { type Move, play } from "../kalah/game.js";
import { succeed } from "../kalah/result.js";
import { bothHaveMoved, otherSide, type Side, sideToMove } from "../kalah/sides.js";
import type { Club } from "./club.js";
import { changeGame } from "./game-change.js";
import { type GameRecord, sideOf } from "./game-record.js";
import { type Outcome, refuse } from "./refusal.js";
import { afterMove, type Change, ending, givenUp } from "./turns.js";

/** Who acts in which game. A null player is the computer. */
export interface Act {
  readonly gameId: string;
  readonly playerId: string | null;
  /** The move number that the player saw. If it is out of date, nothing happens. */
  readonly step?: number;
}

type Acted = Promise<Outcome<GameRecord>>;

/** Onlookers are refused. A player whose board was behind gets the true one instead. */
export function act(
  club: Club,
  { gameId, playerId, step }: Act,
  decide: (record: GameRecord, side: Side, now: number) => Outcome<Change | null>,
): Acted {
  return changeGame(club, gameId, (record, now) => {
    const side = sideOf(record, playerId);
    if (!side) return refuse("not-a-player");
    const stale = record.endedAt !== null || (step !== undefined && step !== record.step);
    return stale ? succeed(null) : decide(record, side, now);
  });
}

export function makeMove(club: Club, by: Act & { step: number }, move: Move): Acted {
  return act(club, by, (record, side, now) => {
    if (sideToMove(record.game) !== side) return refuse("not-your-turn");
    const played = play(record.game, move);
    return played.ok ? succeed(afterMove(record, side, played.value, now)) : refuse(played.error);
  });
}

/** The game as it stands, for one of its players. */
export function visit(club: Club, by: Act): Acted {
  return act(club, by, () => succeed(null));
}

export function resign(club: Club, by: Act): Acted {
  return act(club, by, (record, side, now) => succeed(givenUp(record, side, "resignation", now)));
}

export function abort(club: Club, by: Act): Acted {
  return act(club, by, (record, side, now) =>
    bothHaveMoved(record.game)
      ? refuse("too-late-to-abort")
      : succeed(givenUp(record, side, "resignation", now)),
  );
}

/** Two offers make an agreement. */
export function offerDraw(club: Club, by: Act): Acted {
  return act(club, by, (record, side, now) => {
    if (record.level !== null) return refuse("no-draw-offer");
    if (!bothHaveMoved(record.game)) return refuse("too-early-to-draw");
    if (record.drawOfferBy === side) return refuse("draw-already-offered");
    return succeed(record.drawOfferBy ? ending(record, "agreement", "draw", now) : { drawOfferBy: side });
  });
}

export function acceptDraw(club: Club, by: Act): Acted {
  return act(club, by, (record, side, now) => {
    if (record.drawOfferBy === otherSide(side)) return succeed(ending(record, "agreement", "draw", now));
    return refuse(record.drawOfferBy ? "draw-already-offered" : "no-draw-offer");
  });
}

/** Ends the game if its time is up. */
export function checkFlag(club: Club, gameId: string): Acted {
  return changeGame(club, gameId, () => succeed(null));
}
