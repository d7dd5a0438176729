import { winnerOf } from "../../kalah/ending.js";
import type { Game } from "../../kalah/game.js";
import {
  bothHaveMoved,
  lastMoveBy,
  latestTurn,
  otherSide,
  type Side,
  sideAt,
  sideToMove,
} from "../../kalah/sides.js";
import { isCorrespondence } from "../../pairing/clock.js";
import { FORMATS, formatHas } from "../../pairing/formats.js";
import { MINUTE, SECOND } from "../club.js";
import { isSlow, timeAfterTurn } from "./clock.js";
import { type GameRecord, type GameRow, playerOn, sideOnTurn } from "./record.js";
import type { GameChange } from "./writer.js";

/** The computer waits this long, so that the player can see their own move. A move with relays takes longer to follow. */
const PAUSE_BEFORE_COMPUTER_TURN = 0.5 * SECOND;
const PAUSE_AFTER_RELAYS = SECOND;

/** The shortest first turn outside tournaments, so that a player has time to find the board. */
export const TIME_TO_ARRIVE = 2 * MINUTE;

type TurnFields = Pick<
  GameRow,
  "firstId" | "secondId" | "level" | "clockMs" | "incrementMs" | "tournamentId" | "format"
>;

/** How long a turn may go unplayed before its player seems to be away. Null where nobody is alerted. */
export function awayAfter(row: TurnFields, game: Game): number | null {
  if (row.level !== null) return null;
  // The board's ping may be minutes old when the second player's turn comes. An arena's limit is too short for another.
  const secondIsAwaited = row.format !== null && sideToMove(game) === "second" && !bothHaveMoved(game);
  if (secondIsAwaited && !formatHas(row.format, "continuous") && !isCorrespondence(row)) return MINUTE;
  if (isSlow(row)) return 2 * MINUTE;
  // Fast games alert only on first turns: accepting a challenge edits its message, which pings nobody.
  return bothHaveMoved(game) || row.tournamentId !== null ? null : 30 * SECOND;
}

/** The time that a side has for its turn. */
export function timeForTurn(
  row: TurnFields & Pick<GameRow, "firstMs" | "secondMs">,
  game: Game,
  side: Side,
): number {
  if (row.format && lastMoveBy(game, side) === null) return FORMATS[row.format].noShowMs(row);
  const ms = side === "first" ? row.firstMs : row.secondMs;
  const arriving = row.level === null && row.tournamentId === null && !bothHaveMoved(game);
  return arriving ? Math.max(ms, TIME_TO_ARRIVE) : ms;
}

/** A late board leaves a few seconds to look at it, which are no recess. */
const SHORTEST_RECESS = 3 * SECOND;

/** A tournament gives its own games their recess. */
export function takesOwnRecess(record: GameRecord): boolean {
  return record.tournamentId === null && record.level === null && !isSlow(record);
}

/**
 * When the recess after a long outage ends, or null if the game is in none. Outside tournaments it is not stored: it
 * is the time that the deadline leaves beyond the turn's own.
 */
export function recessEnd(record: GameRecord, now: number): number | null {
  const { deadline, pausedAt, eventResumesAt, game } = record;
  const side = sideOnTurn(record);
  if (!side || deadline === null) return null;
  if (!takesOwnRecess(record)) return eventResumesAt && eventResumesAt > now ? eventResumesAt : null;
  const endsAt = deadline - timeForTurn(record, game, side);
  return endsAt > (pausedAt ?? now) + SHORTEST_RECESS ? endsAt : null;
}

export function beginTurn(
  row: TurnFields & Pick<GameRow, "firstMs" | "secondMs" | "shardKey" | "origins">,
  game: Game,
  now: number,
  resumesAt: number | null = null,
): Pick<
  GameRow,
  "turnStartedAt" | "deadline" | "pausedAt" | "pauseReason" | "thinkAt" | "alertAt" | "shardKey"
> {
  const side = sideToMove(game) ?? "first";
  // The game follows the player on turn, so that an outage of their shard is refunded to them.
  const shardKey = row.origins?.[side]?.shardKey ?? row.shardKey;
  if (playerOn(row, side) === null) {
    const last = game.history.at(-1);
    const relayed = last?.kind === "sow" && last.relays.length > 0;
    const thinkAt = now + (relayed ? PAUSE_AFTER_RELAYS : PAUSE_BEFORE_COMPUTER_TURN);
    return {
      turnStartedAt: now,
      deadline: null,
      pausedAt: null,
      pauseReason: null,
      thinkAt,
      alertAt: null,
      shardKey,
    };
  }
  const awayMs = awayAfter(row, game);
  const deadline = (resumesAt ?? now) + timeForTurn(row, game, side);
  const alertAt = awayMs && now + awayMs;
  return {
    turnStartedAt: now,
    deadline,
    pausedAt: now,
    pauseReason: "board",
    thinkAt: null,
    alertAt,
    shardKey,
  };
}

/** How many moves had been made when the turn under way began. */
export function turnStart(game: Game): number {
  const latest = latestTurn(game);
  return game.history.length - (latest?.side === sideToMove(game) ? latest.reports.length : 0);
}

/** What stands as declined once `mover` has moved. A move says no to whatever the other player was asking. */
function declinedBy({ drawOfferBy, takebackBy, declined }: GameRecord, mover: Side): GameRow["declined"] {
  const asker = otherSide(mover);
  if (drawOfferBy === asker) return { offer: "draw", asker };
  if (takebackBy === asker) return { offer: "takeback", asker };
  return declined?.asker === asker ? declined : null;
}

export function afterMove(record: GameRecord, mover: Side, game: Game, now: number): GameChange {
  // Moving declines the opponent's draw offer, but keeps the mover's own.
  const drawOfferBy = record.drawOfferBy === mover ? mover : null;
  const moved = {
    game,
    step: record.step + 1,
    drawOfferBy,
    takebackBy: null,
    hint: null,
    declined: declinedBy(record, mover),
  };
  const outcome = outcomeOnBoard(game);
  if (outcome)
    return {
      ...moved,
      endedBy: mover,
      ...withEnding("board", outcome, now),
    };
  if (sideToMove(game) === mover) {
    // They have turned up, so the rest of this turn is not bound by the no-show limit.
    const arrived = record.format !== null && lastMoveBy(record.game, mover) === null;
    const deadline = arrived ? Math.max(record.deadline ?? 0, now + record.clockMs) : record.deadline;
    return { deadline, pausedAt: deadline && now, pauseReason: deadline ? "board" : null, ...moved };
  }

  // A side's first turn costs no clock time, because its player may only just have seen the board.
  const earlier = record.game.history.slice(0, turnStart(record.game));
  const charged = earlier.some((report, index) => sideAt(game, report.seat, index) === mover);
  // Whatever the system clock did meanwhile, nobody ends a turn with more time than they began it with.
  const beganWith = mover === "first" ? record.firstMs : record.secondMs;
  const leftMs = Math.min((record.deadline ?? now) - now, beganWith);
  const time = charged && record.deadline ? timeAfterTurn(record, leftMs) : record.clockMs;
  const firstMs = mover === "first" ? Math.round(time) : record.firstMs;
  const secondMs = mover === "second" ? Math.round(time) : record.secondMs;
  const turn = beginTurn({ ...record, firstMs, secondMs }, game, now, recessEnd(record, now));
  // Node 20 is thirty times slower at adding keys to an object that begins with a spread.
  return { firstMs, secondMs, ...moved, ...turn };
}

export function withEnding(
  endReason: GameRow["endReason"],
  outcome: GameRow["outcome"],
  now: number,
): GameChange {
  const nothingAwaited = { deadline: null, pausedAt: null, pauseReason: null, thinkAt: null, alertAt: null };
  return {
    endedAt: now,
    endReason,
    outcome,
    drawOfferBy: null,
    takebackBy: null,
    declined: null,
    ...nothingAwaited,
  };
}

/** Until both sides have moved, the game is aborted rather than lost, except in a tournament. */
export function lossFor(
  record: GameRecord,
  loser: Side,
  reason: "resignation" | "time",
  now: number,
): GameChange {
  if (bothHaveMoved(record.game)) return withEnding(reason, otherSide(loser), now);
  if (record.tournamentId) return withEnding(reason === "time" ? "forfeit" : reason, otherSide(loser), now);
  return withEnding(reason === "time" ? "idle" : "aborted", null, now);
}

export function flagFall(record: GameRecord, now: number): GameChange | null {
  const side = sideOnTurn(record);
  return side && record.deadline !== null && now >= record.deadline
    ? lossFor(record, side, "time", now)
    : null;
}

export function countsForRating({ stakes, outcome, game }: GameRecord): boolean {
  return stakes === "rated" && outcome !== null && bothHaveMoved(game);
}

/** A game that is given up or agreed in fewer moves than this shows nothing of its players. */
export const MOVES_OF_REAL_GAME = 10;

export function isTooShort({ moves, endReason }: Pick<GameRow, "moves" | "endReason">): boolean {
  return endReason !== "board" && moves.length < MOVES_OF_REAL_GAME;
}

/** Null while the game goes on. */
export function outcomeOnBoard(game: Game): Side | "draw" | null {
  const winner = winnerOf(game.position);
  return winner === null || winner === "draw" ? winner : sideAt(game, winner);
}
