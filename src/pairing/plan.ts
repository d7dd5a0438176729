import type { Step, TournamentFormat } from "./format.js";
import { unclaimedGames } from "./presence.js";
import { isPlaying, type Progress, playingIds } from "./progress.js";
import { tableOf } from "./table.js";

export interface Plan extends Step {
  /** The players who have just failed to turn up for a game. They are not paired again until they come back. */
  readonly absentIds: readonly string[];
  /** When the roll call ends, if the final result is waiting for the players in `awaitedAtRollCall`. */
  readonly rollCallEndsAt?: number;
}

/** What a running tournament does now. Once that is done, asking again changes nothing until `dueAt`. */
export function planStep(format: TournamentFormat, stored: Progress, now: number): Plan {
  const absentIds = stored.closed ? [] : newlyAbsent(stored);
  const entrants = stored.entrants.map((entry) =>
    absentIds.includes(entry.playerId) ? { ...entry, status: "absent" as const } : entry,
  );
  const progress = { ...stored, entrants };
  if (!progress.closed) {
    const playing = playingIds(entrants);
    const active = tableOf(format, progress)
      .filter(({ playerId }) => playing.has(playerId))
      .sort((a, b) => b.points - a.points);
    const step = format.next(progress, active, now);
    if (!step.over) return { ...step, absentIds };
  }
  const rollCallEndsAt = progress.rollCallEndsAt ?? now + progress.noShowMs;
  const waits = now < rollCallEndsAt && awaitedAtRollCall(format, { ...progress, closed: true }).length > 0;
  return waits ? { absentIds, rollCallEndsAt, dueAt: rollCallEndsAt } : { absentIds, over: true };
}

export function takesLateEntry(format: TournamentFormat, progress: Progress, now: number): boolean {
  const deadline = format.entryDeadline(progress);
  return deadline !== null && ("at" in deadline ? now < deadline.at : progress.round < deadline.round);
}

function newlyAbsent({ entrants, games }: Progress): string[] {
  const missed = games.filter(({ noShowId }) => noShowId !== null);
  return entrants
    .filter(isPlaying)
    .filter(({ playerId, statusAt }) =>
      missed.some(({ noShowId, endedAt }) => noShowId === playerId && (endedAt ?? 0) > (statusAt ?? 0)),
    )
    .map(({ playerId }) => playerId);
}

/** The players who must confirm at the end that they are there, because they won points without having to move. */
export function awaitedAtRollCall(format: TournamentFormat, progress: Progress): string[] {
  const playing = playingIds(progress.entrants);
  const doubted = new Set(unclaimedGames(progress).map(({ secondId }) => secondId));
  return tableOf(format, progress)
    .filter(
      ({ playerId, turnedUp, points }) =>
        playing.has(playerId) && (doubted.has(playerId) || (!turnedUp && points > 0)),
    )
    .map(({ playerId }) => playerId);
}
