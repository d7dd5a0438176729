import { MINUTE, SECOND } from "./clock.js";
import type { Standing, Step, TournamentFormat } from "./format.js";
import { cheapestMatching, type Edge } from "./matching.js";
import { endOfWait } from "./outages.js";
import { gamesByPlayer, oncePerList } from "./own-games.js";
import { isRunning, lastStart, latestEnd, type Progress } from "./progress.js";
import { isRemoved, type Result, resultOf, resultsIn, wasPlayed } from "./results.js";
import { type Candidate, candidatesOf, chooseFirstMover, timesMet } from "./seating.js";

/** The rest after a game, in which a player can read the result or pause, and more opponents become free. */
const REST_MS = 3 * SECOND;
/** After this long a wait, a player may be paired with anybody in reach, however far apart in the table they are. */
const LONGEST_WAIT_MS = 30 * SECOND;
/** After this many wins in a row, games count double. */
const STREAK = 2;
/** A waiting player's opponent is sought among this many waiting players below them in the table. */
const REACH = 8;
/** A pairing costs the square of its gap in places, and this for each earlier meeting. */
const REPEAT_COST = 25;
/**
 * What a second of waiting takes off a pairing's cost. It outweighs the rest, so the longest waiters are paired first.
 */
const SECOND_WAITED = 1e6;

/** A set length of time, in which whoever finishes a game is paired again. */
export const arena = {
  takesRounds: false,
  takesTwice: false,
  length: { min: 10 * MINUTE, usual: 60 * MINUTE, max: 6 * 60 * MINUTE },
  minEntrants: 0,
  maxEntrants: 128,
  tieBreaks: ["wins", "sonneborn-berger"],
  continuous: true,
  clocks: { speed: "fast", usual: { clockMs: 3 * MINUTE, incrementMs: 2 * SECOND } },
  noShowMs: () => MINUTE,
  rounds: () => null,
  entryDeadline: (progress) => ({ at: lastStart(progress) }),
  isOnStreak,
  results,
  next,
} satisfies TournamentFormat;

/**
 * Whether a player's next game counts double. A forfeit breaks a streak, and a walkover neither builds nor breaks one.
 */
function isOnStreak(own: readonly Result[]): boolean {
  let wins = 0;
  for (let at = own.length - 1; at >= 0 && wins < STREAK; at--) {
    const result = own[at] as Result;
    if (result.kind === "win") wins++;
    else if (wasPlayed(result) || result.kind === "forfeit") break;
  }
  return wins === STREAK;
}

const scoreOnce = oncePerList<readonly Result[]>();

/** A win is worth 2 and a draw 1. A game that ends after the arena does not count. */
function results(progress: Progress): Map<string, readonly Result[]> {
  const { entrants, endsAt, closed } = progress;
  const [gamesOf, seenBy] = [gamesByPlayer(progress), resultsIn(progress)];
  const score = (playerId: string): Result[] => {
    const scored: Result[] = [];
    for (const game of gamesOf(playerId)) {
      const result = seenBy(playerId, game);
      const { kind, points, opponentId } = result;
      const isLate = game.endedAt ? game.endedAt > (endsAt ?? 0) : closed;
      const factor = wasPlayed(result) && isOnStreak(scored) ? 4 : 2;
      scored.push(
        isLate ? resultOf("none", opponentId, game) : { kind, points: factor * points, opponentId, game },
      );
    }
    return scored;
  };
  const removals = entrants.filter(isRemoved).map(({ playerId, statusAt }) => [playerId, statusAt]);
  const key = String([endsAt, closed, removals]);
  return new Map(
    entrants.map(({ playerId }) => [playerId, scoreOnce(gamesOf(playerId), key, () => score(playerId))]),
  );
}

/** Two players who could be paired, and the time from which they may be. */
type Meeting = Edge & { readonly from: number };

function next(progress: Progress, active: readonly Standing[], now: number): Step {
  const endsAt = progress.endsAt ?? now;
  if (now >= endsAt) return { over: true };
  if (now >= lastStart(progress)) return { dueAt: endsAt };
  const all = candidatesOf(progress, active);
  const meetings = meetingsAmong(progress, all, now);
  const chosen = cheapestMatching(meetings.filter(({ from }) => from <= now));
  const pairings = chosen.map(({ one, other }, board) => {
    const round = progress.round + 1 + board;
    return { round, ...chooseFirstMover(all[one] as Candidate, all[other] as Candidate, round - 1) };
  });
  const paired = new Set(chosen.flatMap(({ one, other }) => [one, other]));
  const later = meetings.filter(({ one, other }) => !paired.has(one) && !paired.has(other));
  return {
    round: progress.round + pairings.length,
    pairings,
    dueAt: Math.min(lastStart(progress), ...later.map(({ from }) => from)),
  };
}

/** Neighbours in the table may meet at once, and others once one of them has waited long enough. */
function meetingsAmong(progress: Progress, all: readonly Candidate[], now: number): Meeting[] {
  const joinedAt = new Map(progress.entrants.map(({ playerId, statusAt }) => [playerId, statusAt ?? 0]));
  const idle = all.flatMap((player, place) => {
    const { playerId, games } = player;
    if (games.findLast(isRunning)) return [];
    const since = Math.max(latestEnd(games), joinedAt.get(playerId) ?? 0, progress.startedAt ?? 0);
    return { player, place, since, readyAt: endOfWait(progress.outages, latestEnd(games), REST_MS) };
  });
  const waitPerPlace = Math.min(SECOND, LONGEST_WAIT_MS / all.length);
  return idle.flatMap((higher, index) =>
    idle.slice(index + 1, index + 1 + REACH).flatMap((lower): Meeting[] => {
      const [one, other] = [higher.player, lower.player];
      const justMet = one.opponents.at(-1) === other.playerId || other.opponents.at(-1) === one.playerId;
      if (justMet && all.length > 2) return [];
      const gap = lower.place - higher.place;
      const nearAt = Math.min(higher.since, lower.since) + Math.round((gap - 1) * waitPerPlace);
      const waited = Math.floor((now - higher.since) / SECOND) + Math.floor((now - lower.since) / SECOND);
      const cost = gap ** 2 + REPEAT_COST * timesMet(one, other) - SECOND_WAITED * waited;
      return [
        {
          one: higher.place,
          other: lower.place,
          cost,
          from: Math.max(higher.readyAt, lower.readyAt, nearAt),
        },
      ];
    }),
  );
}
