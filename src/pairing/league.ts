import { DAY, SECOND } from "./clock.js";
import type { Standing, Step, TournamentFormat } from "./format.js";
import { endOfWait } from "./outages.js";
import { gamesByPlayer } from "./own-games.js";
import {
  beforeEnd,
  type Entry,
  gamesPerPairing,
  isPlaying,
  isRunning,
  lastStart,
  latestEnd,
  opponentIn,
  type Pairing,
  type Progress,
} from "./progress.js";
import { allPlayAllResults, type Result } from "./results.js";

export const GAMES_AT_ONCE = 4;

/** Everybody meets everybody, in games that run side by side until an end date. */
export const league = {
  takesRounds: false,
  takesTwice: true,
  length: { min: 7 * DAY, usual: 30 * DAY, max: 180 * DAY },
  minEntrants: 2,
  maxEntrants: 24,
  tieBreaks: ["sonneborn-berger", "wins"],
  allPlayAll: true,
  remindsDaily: true,
  adjudicates: true,
  // Two days a move, because the daily reminder may come a whole day into a turn.
  clocks: { speed: "daily", usual: { clockMs: 2 * DAY, incrementMs: null } },
  // A first move gets the whole clock, because games begin at any hour and hold nobody else up.
  noShowMs: ({ clockMs }) => clockMs,
  rounds: () => null,
  entryDeadline: (progress) => ({ at: halfway(progress) }),
  results,
  next,
} satisfies TournamentFormat;

/**
 * Walkovers wait for the end, as whoever has left may still come back and play. Somebody who comes back after the last
 * games have started still counts as away.
 */
function results(progress: Progress): Map<string, Result[]> {
  const isIn = (entry: Entry): boolean => isPlaying(entry) && (entry.statusAt ?? 0) < lastStart(progress);
  return allPlayAllResults(progress, (own, other, unplayed) =>
    progress.closed && isIn(own) && !isIn(other) ? unplayed : 0,
  );
}

function halfway(progress: Progress): number {
  return beforeEnd(progress, (length) => length / 2);
}

interface Fixture {
  readonly first: Entry;
  readonly second: Entry;
  /** Whether the two are playing each other now. */
  readonly blocked: boolean;
}

/**
 * The next game of each pair who still have one to play. Seats alternate by seed, so everybody starts half their games.
 */
function fixturesOf(progress: Progress): Fixture[] {
  const { entrants } = progress;
  const gamesOf = gamesByPlayer(progress);
  return entrants.flatMap((one, index) =>
    entrants.slice(index + 1).flatMap((other, distance) => {
      const met = gamesOf(one.playerId).filter((game) => opponentIn(game, one.playerId) === other.playerId);
      if (met.length >= gamesPerPairing(progress)) return [];
      const [first, second] = (distance + met.length) % 2 === 0 ? [one, other] : [other, one];
      return { first, second, blocked: met.some(isRunning) };
    }),
  );
}

function next(progress: Progress, _active: readonly Standing[], now: number): Step {
  const endsAt = progress.endsAt ?? now;
  const fixtures = now < lastStart(progress) ? fixturesOf(progress) : [];
  const pairings = pairFixtures(progress, fixtures);
  // After the end date, the games that are still running are about to be adjudicated.
  const later = [halfway(progress), lastStart(progress), endsAt].find((at) => at > now) ?? now + SECOND;
  if (pairings.length > 0 || progress.games.some(isRunning))
    return { round: progress.round + pairings.length, pairings, dueAt: later };

  // No game can start now. Wait for a paused player until the last start, and for a no-show one no-show limit.
  const waitsUntil = ({ status }: Entry): number => {
    if (status === "absent") return endOfWait(progress.outages, latestEnd(progress.games), progress.noShowMs);
    return status === "playing" || status === "paused" ? lastStart(progress) : 0;
  };
  const until = Math.max(
    0,
    ...fixtures.map(({ first, second }) => Math.min(waitsUntil(first), waitsUntil(second))),
  );
  return now < until ? { dueAt: Math.min(until, later) } : { over: true };
}

/** Pairs the players with the fewest games first, so that the schedule leaves nobody behind. */
function pairFixtures(progress: Progress, fixtures: readonly Fixture[]): Pairing[] {
  const gamesOf = gamesByPlayer(progress);
  const pairings: Pairing[] = [];
  const added = new Map<Entry, number>();
  const begun = (entry: Entry): number => gamesOf(entry.playerId).length + (added.get(entry) ?? 0);
  const isFree = (entry: Entry): boolean =>
    isPlaying(entry) &&
    gamesOf(entry.playerId).filter(isRunning).length + (added.get(entry) ?? 0) < GAMES_AT_ONCE;
  const load = ({ first, second }: Fixture): number => begun(first) + begun(second);
  for (let open = fixtures.filter(({ blocked }) => !blocked); ; ) {
    open = open
      .filter(({ first, second }) => isFree(first) && isFree(second))
      .sort((a, b) => load(a) - load(b));
    const { first, second } = open.shift() ?? {};
    if (!first || !second) return pairings;
    pairings.push({
      round: progress.round + 1 + pairings.length,
      firstId: first.playerId,
      secondId: second.playerId,
    });
    for (const entry of [first, second]) added.set(entry, (added.get(entry) ?? 0) + 1);
  }
}
