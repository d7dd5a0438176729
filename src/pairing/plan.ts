import type { Standing, Step, TournamentFormat } from "./format.js";
import { endOfWait, resumesAt } from "./outages.js";
import { gamesByPlayer } from "./own-games.js";
import { recallOf, unclaimedGames } from "./presence.js";
import {
  type Entry,
  gamesPerPairing,
  isPlaying,
  isRunning,
  lastStart,
  opponentIn,
  type Progress,
  playingIds,
} from "./progress.js";
import { isRemoved } from "./results.js";
import { tableOf } from "./table.js";

export type Plan = Step & {
  /** The players who have just failed to turn up for a game. They are not paired again until they come back. */
  readonly absentIds: readonly string[];
  /** The players who have not come back after a long outage, and sit out until they do. */
  readonly pausedIds?: readonly string[];
  /** When the roll call ends, if the final result is waiting for the players in `awaitedAtRollCall`. */
  readonly rollCallEndsAt?: number;
};

/**
 * What a running tournament does now. Once that is done, asking again changes nothing until `dueAt`. A caller that has
 * worked out the table can pass it along. `busyIds` cannot begin a game just now, and lose nothing by that.
 */
export function planStep(
  format: TournamentFormat,
  stored: Progress & { readonly table?: readonly Standing[] },
  now: number,
  busyIds: readonly string[] = [],
): Plan {
  const absentIds = stored.closed ? [] : newlyAbsent(stored);
  const { awayIds, deserted } = recallOf(stored, now);
  const pausedIds = deserted ? [] : awayIds.filter((playerId) => !absentIds.includes(playerId));
  const entrants = stored.entrants.map((entry): Entry => {
    if (absentIds.includes(entry.playerId)) return { ...entry, status: "absent" };
    return pausedIds.includes(entry.playerId) ? { ...entry, status: "paused" } : entry;
  });
  const progress = { ...stored, entrants };
  if (!progress.closed && !deserted) {
    const playing = playingIds(entrants);
    const isUnchanged = absentIds.length === 0 && pausedIds.length === 0;
    const active = ((isUnchanged && stored.table) || tableOf(format, progress))
      .filter(({ playerId }) => playing.has(playerId) && !busyIds.includes(playerId))
      .sort((a, b) => b.points - a.points);
    const step = format.next(progress, active, now);
    const dueAt = resumesAt(progress.outages);
    if (!step.over) return now < dueAt ? { absentIds, dueAt } : { ...step, absentIds, pausedIds };
  }
  const rollCallEndsAt = progress.rollCallEndsAt ?? now + progress.noShowMs;
  const waits = now < rollCallEndsAt && awaitedAtRollCall(format, { ...progress, closed: true }).length > 0;
  return waits ? { absentIds, rollCallEndsAt, dueAt: rollCallEndsAt } : { absentIds, over: true };
}

/** When the stores decide the games that are still running. Never, in a format with rounds. */
export function cutOffAt(
  { overtime }: TournamentFormat,
  { outages, endsAt }: Pick<Progress, "outages" | "endsAt">,
): number {
  return endsAt === null ? Infinity : endOfWait(outages, endsAt, overtime?.ms ?? 0);
}

/** When a player's cooldown ends, or null if they are in none. */
export function cooldownEnd(
  format: TournamentFormat,
  progress: Progress,
  playerId: string,
  now: number,
): number | null {
  const until = format.cooldown?.(progress, playerId)?.until ?? 0;
  return until > now ? until : null;
}

/** The players whose cooldown began after their status was last set, and who therefore do not know of it. */
export function newlyCoolingDown(format: TournamentFormat, progress: Progress): string[] {
  return progress.entrants
    .filter(isPlaying)
    .filter(({ playerId, statusAt }) => (format.cooldown?.(progress, playerId)?.since ?? 0) > (statusAt ?? 0))
    .map(({ playerId }) => playerId);
}

/** Whether the player is in the first of this round's two games. */
export function isReturnDue(progress: Progress, playerId: string): boolean {
  const current = gamesByPlayer(progress)(playerId).filter((game) => game.round === progress.round);
  return progress.twice && current.length === 1 && current.some(isRunning);
}

/** Whether a game that has not begun could still come for this player, if they are in. */
export function hasGamesLeft(
  format: TournamentFormat,
  progress: Progress,
  playerId: string,
  now: number,
): boolean {
  const { round, rounds, entrants } = progress;
  if (rounds !== null) return round < rounds || isReturnDue(progress, playerId);
  const own = gamesByPlayer(progress)(playerId);
  const isLeftToMeet = (other: Entry): boolean =>
    other.playerId !== playerId &&
    !isRemoved(other) &&
    own.filter((game) => opponentIn(game, playerId) === other.playerId).length < gamesPerPairing(progress);
  return now < lastStart(progress) && (!format.allPlayAll || entrants.some(isLeftToMeet));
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
