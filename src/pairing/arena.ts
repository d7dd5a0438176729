import type { Standing, Step, TournamentFormat } from "./format.js";
import { cheapestMatching, type Edge } from "./matching.js";
import { isRunning, lastStart, latestEnd, type Progress } from "./progress.js";
import { gameResults, type Result, resultOf, wasPlayed } from "./results.js";
import { type Candidate, candidatesOf, chooseFirstMover, timesMet } from "./seating.js";

const MINUTE = 60_000;
/** Time to see the result and to pause, and for others to finish so that there is a choice of opponents. */
export const REST_MS = 3000;
/** After this many wins in a row, games count double. */
const STREAK = 2;
/** How far down the list of those waiting an opponent is looked for. */
const REACH = 8;
/** A pairing costs the square of its gap in places, and this for each earlier meeting. */
const REPEAT_COST = 25;
/** Outweighs the other costs, so that the one left over is somebody who has waited least. */
const SECOND_WAITED = 1e6;

/** A set length of time, in which whoever finishes a game is paired again. */
export const arena: TournamentFormat = {
  takesRounds: false,
  takesTwice: false,
  length: { min: 10 * MINUTE, usual: 60 * MINUTE, max: 6 * 60 * MINUTE },
  minEntrants: 0,
  maxEntrants: 128,
  tieBreaks: ["wins", "sonneborn-berger"],
  rounds: () => null,
  takesLateEntry: (progress, now) => now < lastStart(progress),
  results,
  next,
};

/** Whether their next game counts double. Only games that were played make or break a streak, and a forfeit breaks it. */
export function isOnStreak(own: readonly Result[]): boolean {
  const latest = own.filter((result) => wasPlayed(result) || result.kind === "forfeit").slice(-STREAK);
  return latest.length === STREAK && latest.every(({ kind }) => kind === "win");
}

/** A win is worth 2 and a draw 1. A game that ends after the arena does not count. */
function results(progress: Progress): Map<string, Result[]> {
  const isLate = ({ game }: Result): boolean =>
    game?.endedAt ? game.endedAt > (progress.endsAt ?? 0) : progress.closed;
  const all = gameResults(progress);
  for (const [playerId, own] of all) {
    const scored: Result[] = [];
    for (const result of own) {
      const factor = wasPlayed(result) && isOnStreak(scored) ? 4 : 2;
      scored.push(
        isLate(result)
          ? resultOf("none", result.opponentId, result.game)
          : { ...result, points: factor * result.points },
      );
    }
    all.set(playerId, scored);
  }
  return all;
}

function next(progress: Progress, active: readonly Standing[], now: number): Step {
  const endsAt = progress.endsAt ?? now;
  if (now >= endsAt) return { over: true };
  if (now >= lastStart(progress)) return { dueAt: endsAt };
  const all = candidatesOf(progress, active);
  const joinedAt = new Map(progress.entrants.map(({ playerId, statusAt }) => [playerId, statusAt ?? 0]));
  const idle = all.filter(({ games }) => !games.some(isRunning));
  const readyAt = ({ games }: Candidate): number => (games.length > 0 ? latestEnd(games) + REST_MS : now);
  const ready = idle.filter((player) => readyAt(player) <= now);
  const waited = ({ playerId, games }: Candidate): number =>
    Math.floor(
      (now - Math.max(latestEnd(games), joinedAt.get(playerId) ?? 0, progress.startedAt ?? 0)) / 1000,
    );

  const edges = ready.flatMap((higher, one) =>
    ready.slice(one + 1, one + 1 + REACH).flatMap((lower, offset): Edge[] => {
      const justMet =
        higher.opponents.at(-1) === lower.playerId || lower.opponents.at(-1) === higher.playerId;
      if (justMet && all.length > 2) return [];
      const gap = all.indexOf(lower) - all.indexOf(higher);
      const cost =
        gap ** 2 + REPEAT_COST * timesMet(higher, lower) - SECOND_WAITED * (waited(higher) + waited(lower));
      return [{ one, other: one + 1 + offset, cost }];
    }),
  );
  const pairings = cheapestMatching(edges).map(({ one, other }, board) => {
    const round = progress.round + 1 + board;
    return { round, ...chooseFirstMover(ready[one] as Candidate, ready[other] as Candidate, round - 1) };
  });
  const dueAt = Math.min(lastStart(progress), ...idle.map(readyAt).filter((at) => at > now));
  return { round: progress.round + pairings.length, pairings, dueAt };
}
