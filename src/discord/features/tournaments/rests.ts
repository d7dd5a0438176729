import type { Entrant, Tournament } from "../../../club/tournaments/record.js";
import { FORMATS } from "../../../pairing/formats.js";
import { type EntrantStatus, isRunning } from "../../../pairing/progress.js";

const REASONS = [
  ...["bye", "walkover", "return", "free", "waiting", "unpaired"],
  ...["paused", "absent", "withdrawn", "removed"],
] as const;
type Reason = (typeof REASONS)[number];

/** Players who have no board, for one reason. */
export interface Rest {
  readonly why: Reason;
  readonly playerIds: readonly string[];
}

function grouped({ entrants }: Tournament, reasonOf: (entrant: Entrant) => Reason | null): Rest[] {
  const reasons = entrants.map(reasonOf);
  return REASONS.map((why) => ({
    why,
    playerIds: entrants.filter((_, index) => reasons[index] === why).map(({ playerId }) => playerId),
  })).filter(({ playerIds }) => playerIds.length > 0);
}

function playersIn(pairings: readonly { firstId: string; secondId: string }[]): Set<string> {
  return new Set(pairings.flatMap(({ firstId, secondId }) => [firstId, secondId]));
}

function awayOr(status: EntrantStatus, reason: Reason): Reason {
  return status === "playing" ? reason : status;
}

/** Only a player's present status is stored, so it explains nothing about an earlier round. */
export function restsIn(tournament: Tournament, round: number): Rest[] {
  const { format, state, entrants, games, byes } = tournament;
  const seeding = entrants.map(({ playerId }) => playerId);
  const schedule = FORMATS[format].schedule?.(seeding, round);
  const scheduled = schedule && playersIn(schedule);
  const paired = playersIn(games.filter((game) => game.round === round));
  const paid = new Set(byes.flatMap((bye) => (bye.round === round && bye.points > 0 ? bye.playerId : [])));
  const isCurrent = state === "running" && round === tournament.round;
  return grouped(tournament, ({ playerId, status }) => {
    if (paired.has(playerId)) return paid.has(playerId) ? "return" : null;
    if (scheduled && !scheduled.has(playerId)) return "free";
    if (paid.has(playerId)) return scheduled ? "walkover" : "bye";
    return isCurrent ? awayOr(status, "unpaired") : "unpaired";
  });
}

/** For a format without rounds. */
export function restsNow(tournament: Tournament): Rest[] {
  if (tournament.state !== "running" || tournament.closed) return [];
  const busy = playersIn(tournament.games.filter(isRunning));
  return grouped(tournament, ({ playerId, status }) =>
    busy.has(playerId) ? null : awayOr(status, "waiting"),
  );
}
