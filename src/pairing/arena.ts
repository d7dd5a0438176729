import { MINUTE, SECOND } from "./clock.js";
import type { Cooldown, Standing, Step, TournamentFormat } from "./format.js";
import { cheapestMatching, type Edge } from "./matching.js";
import { endOfWait } from "./outages.js";
import { gamesByPlayer, oncePerList } from "./own-games.js";
import { cutOffAt } from "./plan.js";
import { isRunning, lastStart, latestEnd, type Progress, type TournamentGame } from "./progress.js";
import { isRemoved, type Result, resultOf, resultsIn, wasPlayed } from "./results.js";
import { type Candidate, candidatesOf, chooseFirstMover, timesMet } from "./seating.js";

/** The rest after a game, in which a player can read the result or pause, and more opponents become free. */
const REST_MS = 3 * SECOND;
/** After this long a wait, a player may be paired with anybody in reach, however far apart in the table they are. */
const LONGEST_WAIT_MS = 30 * SECOND;
/** The cooldown for the second game that a player gives up early. Each further game doubles it. */
const FIRST_COOLDOWN_MS = 5 * MINUTE;
/** The clock ends a stalled game long before this, unless it is among the slowest that an arena allows. */
const OVERTIME_MS = 30 * MINUTE;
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
  overtime: { ms: OVERTIME_MS },
  unpaidAgreedDraws: true,
  clocks: { speed: "fast", usual: { clockMs: 3 * MINUTE, incrementMs: 2 * SECOND } },
  noShowMs: () => MINUTE,
  rounds: () => null,
  entryDeadline: (progress) => ({ at: lastStart(progress) }),
  isOnStreak,
  cooldown,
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

function hasOldScoring({ oldScoringUpTo = 0 }: Progress, { round }: TournamentGame): boolean {
  return round <= oldScoringUpTo;
}

/**
 * An arena pays by the game, so ending games quickly would beat playing them. An agreed draw therefore gives nothing,
 * however many moves came first, and an early resignation or loss on time is a walkover, which is never doubled and builds no streak.
 */
function withoutShortCuts(result: Result, game: TournamentGame): Result {
  const { kind, opponentId } = result;
  if (kind === "draw") return game.agreed ? { ...result, points: 0 } : result;
  if (!game.givenUpEarly || !wasPlayed(result)) return result;
  return resultOf(kind === "win" ? "walkover" : "forfeit", opponentId, game);
}

/** Under the old scoring, a game counted only if it ended before the arena did. */
function withoutLateGames(result: Result, game: TournamentGame, { endsAt, closed }: Progress): Result {
  const isLate = game.endedAt ? game.endedAt > (endsAt ?? 0) : closed;
  return isLate ? resultOf("none", result.opponentId, game) : result;
}

/** A win is worth 2 and a draw 1. */
function results(progress: Progress): Map<string, readonly Result[]> {
  const { entrants, endsAt, closed, oldScoringUpTo } = progress;
  const [gamesOf, seenBy] = [gamesByPlayer(progress), resultsIn(progress)];
  const score = (playerId: string): Result[] => {
    const scored: Result[] = [];
    for (const game of gamesOf(playerId)) {
      const result = hasOldScoring(progress, game)
        ? withoutLateGames(seenBy(playerId, game), game, progress)
        : withoutShortCuts(seenBy(playerId, game), game);
      const { kind, points, opponentId } = result;
      const factor = wasPlayed(result) && isOnStreak(scored) ? 4 : 2;
      scored.push({ kind, points: factor * points, opponentId, game });
    }
    return scored;
  };
  const removals = entrants.filter(isRemoved).map(({ playerId, statusAt }) => [playerId, statusAt]);
  const key = String([endsAt, closed, oldScoringUpTo, removals]);
  return new Map(
    entrants.map(({ playerId }) => [playerId, scoreOnce(gamesOf(playerId), key, () => score(playerId))]),
  );
}

/**
 * Somebody who keeps giving up is feeding points to others. Their opponents may be honest, and so keep the points:
 * it is the giver who has to wait.
 */
function cooldown(progress: Progress, playerId: string): Cooldown | null {
  const givenUp = gamesByPlayer(progress)(playerId).filter(
    (game) =>
      game.givenUpEarly &&
      game.outcome === (game.firstId === playerId ? "second" : "first") &&
      !hasOldScoring(progress, game),
  );
  if (givenUp.length < 2) return null;
  const since = latestEnd(givenUp);
  return { since, until: endOfWait(progress.outages, since, FIRST_COOLDOWN_MS * 2 ** (givenUp.length - 2)) };
}

/** If the games under way did not count, whoever was losing one could save it by not moving. */
function afterEnd(progress: Progress, now: number): Step {
  if (!progress.games.some((game) => isRunning(game) && !hasOldScoring(progress, game)))
    return { over: true };
  const overAt = cutOffAt(arena, progress);
  // After the overtime, the games that are still running are about to be adjudicated.
  return { dueAt: now < overAt ? overAt : now + SECOND };
}

/** Two players who could be paired, and the time from which they may be. */
type Meeting = Edge & { readonly from: number };

function next(progress: Progress, active: readonly Standing[], now: number): Step {
  const endsAt = progress.endsAt ?? now;
  if (now >= endsAt) return afterEnd(progress, now);
  if (now >= lastStart(progress)) return { dueAt: endsAt };
  const backAt = active.map(({ playerId }) => cooldown(progress, playerId)?.until ?? 0);
  const all = candidatesOf(
    progress,
    active.filter((_, place) => (backAt[place] ?? 0) <= now),
  );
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
    dueAt: Math.min(
      lastStart(progress),
      ...later.map(({ from }) => from),
      ...backAt.filter((at) => at > now),
    ),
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
