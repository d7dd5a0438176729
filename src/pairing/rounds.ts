import { type Clock, DAY, HOUR, isCorrespondence, MINUTE } from "./clock.js";
import type { Changes, Step } from "./format.js";
import { endOfWait } from "./outages.js";
import {
  gamesPerPairing,
  isPlaying,
  isRunning,
  latestEnd,
  type Pairing,
  type Progress,
  playingIds,
} from "./progress.js";

// The course of a format with rounds: a round's games, their return games, a break, and the next round.

export const BREAK_MS = 60_000;
/** Each game's end causes a step, so a round that is being played needs a look of its own only as a safeguard. */
const LOOK_AGAIN = HOUR;

export interface Round {
  readonly pairings: readonly Pairing[];
  /** Those who get the round's points without playing. */
  readonly byeIds: readonly string[];
}

/** The time for a first move is kept short, because the whole round waits for a player who does not come. */
export function noShowInRounds(clock: Clock): number {
  return isCorrespondence(clock) ? Math.min(clock.clockMs, DAY) : 3 * MINUTE;
}

/** Every round is paired, even with nobody left to play it, so that whoever stayed gets its points. */
export function stepInRounds(progress: Progress, now: number, pair: (round: number) => Round): Step {
  const returns = returnGames(progress);
  if (returns) return { ...returns, dueAt: now };
  if (progress.games.some(isRunning)) return { dueAt: now + LOOK_AGAIN };
  const round = progress.round + 1;
  if (round > (progress.rounds ?? 0)) return { over: true };
  const nextRoundAt = endOfWait(progress.outages, latestEnd(progress.games), breakMs(progress));
  if (progress.games.length > 0 && now < nextRoundAt) return { nextRoundAt, dueAt: nextRoundAt };
  const { pairings, byeIds } = pair(round);
  const byes = byeIds.map((playerId) => ({ round, playerId, points: gamesPerPairing(progress) }));
  return { round, pairings, byes, dueAt: pairings.length === 0 ? now : now + LOOK_AGAIN };
}

/** The break before a round. If too few are left to play, it lasts a no-show limit, so that others can come back. */
function breakMs({ entrants, noShowMs }: Progress): number {
  const mayReturn = entrants.some(({ status }) => status === "paused" || status === "absent");
  return mayReturn && entrants.filter(isPlaying).length < 2 ? Math.max(BREAK_MS, noShowMs) : BREAK_MS;
}

/** The return games that are due, or null if none is. If one player has left, the other gets a walkover. */
function returnGames({ twice, round, games, byes, entrants }: Progress): Changes | null {
  if (!twice) return null;
  const current = games.filter((game) => game.round === round);
  const settled = new Set(byes.filter((bye) => bye.round === round).map(({ playerId }) => playerId));
  const due = current
    .filter((game) => !isRunning(game) && !settled.has(game.firstId) && !settled.has(game.secondId))
    .filter(({ secondId }) => !current.some(({ firstId }) => firstId === secondId));
  if (due.length === 0) return null;
  const playing = playingIds(entrants);
  const playable = due.filter(({ firstId, secondId }) => playing.has(firstId) && playing.has(secondId));
  return {
    pairings: playable.map(({ firstId, secondId }) => ({ round, firstId: secondId, secondId: firstId })),
    byes: due
      .filter((game) => !playable.includes(game))
      .flatMap(({ firstId, secondId }) => [firstId, secondId])
      .map((playerId) => ({ round, playerId, points: playing.has(playerId) ? 1 : 0 })),
  };
}
