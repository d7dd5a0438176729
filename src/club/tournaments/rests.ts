// Who has no game in a running tournament, and why.

import { FORMATS } from "../../pairing/formats.js";

import { cooldownEnd, hasGamesLeft } from "../../pairing/plan.js";
import { type EntrantStatus, isRunning, type Pairing } from "../../pairing/progress.js";
import type { Entrant, Tournament } from "./record.js";

/**
 * A "bye" is a round's points for want of an opponent, and a "return" the point for a second game that the opponent
 * missed. A "free" round is the one that everybody in an odd round robin has off.
 */
export const ROUND_RESTS = ["bye", "return", "free"] as const;
export type RoundRest = (typeof ROUND_RESTS)[number];

const REASONS = [
  ...ROUND_RESTS,
  ...(["waiting", "busy", "cooldown", "done", "unpaired"] as const),
  ...(["paused", "absent", "withdrawn", "removed"] as const),
] as const;
type Reason = (typeof REASONS)[number];

/** Players who have no board, for one reason. */
export interface Rest {
  readonly why: Reason;
  readonly playerIds: readonly string[];
}

type Rounds = Pick<Tournament, "format" | "state" | "round" | "entrants" | "byes"> & {
  readonly games: readonly Pairing[];
};

function grouped(entrants: readonly Entrant[], reasonOf: (entrant: Entrant) => Reason | null): Rest[] {
  const reasons = entrants.map(reasonOf);
  return REASONS.map((why) => ({
    why,
    playerIds: entrants.filter((_, index) => reasons[index] === why).map(({ playerId }) => playerId),
  })).filter(({ playerIds }) => playerIds.length > 0);
}

function playersIn(pairings: readonly Pairing[]): Set<string> {
  return new Set(pairings.flatMap(({ firstId, secondId }) => [firstId, secondId]));
}

function awayOr(status: EntrantStatus, reason: Reason): Reason {
  return status === "playing" ? reason : status;
}

/** Only a player's present status is stored, so it explains nothing about an earlier round. */
export function restsIn(tournament: Rounds, round: number): Rest[] {
  const { format, state, entrants, games, byes } = tournament;
  const seeding = entrants.map(({ playerId }) => playerId);
  const schedule = FORMATS[format].schedule?.(seeding, round);
  const scheduled = schedule && playersIn(schedule);
  const paired = playersIn(games.filter((game) => game.round === round));
  const paid = new Set(byes.flatMap((bye) => (bye.round === round && bye.points > 0 ? bye.playerId : [])));
  const isCurrent = state === "running" && round === tournament.round;
  return grouped(entrants, ({ playerId, status }) => {
    if (paired.has(playerId)) return paid.has(playerId) ? "return" : null;
    if (scheduled && !scheduled.has(playerId)) return "free";
    if (paid.has(playerId)) return "bye";
    return isCurrent ? awayOr(status, "unpaired") : "unpaired";
  });
}

/** The rests of the current round, or of this moment in a format without rounds. */
export function restsNow(tournament: Tournament, now: number): Rest[] {
  const { state, closed, round, rounds, entrants, games, busyIds } = tournament;
  if (state !== "running" || closed) return [];
  if (rounds !== null) return restsIn(tournament, round);
  const format = FORMATS[tournament.format];
  const atBoards = playersIn(games.filter(isRunning));
  return grouped(entrants, ({ playerId, status }) => {
    if (atBoards.has(playerId)) return null;
    if (status !== "playing") return status;
    if (!hasGamesLeft(format, tournament, playerId, now)) return "done";
    if (cooldownEnd(format, tournament, playerId, now) !== null) return "cooldown";
    return busyIds.includes(playerId) ? "busy" : "waiting";
  });
}

export function restOf(rests: readonly Rest[], playerId: string): Reason | undefined {
  return rests.find(({ playerIds }) => playerIds.includes(playerId))?.why;
}

export function isRoundRest(why: string | undefined): why is RoundRest {
  return ROUND_RESTS.some((each) => each === why);
}
