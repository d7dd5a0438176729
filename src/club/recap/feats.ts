// Who did best in a week's games. Each function gives nothing where the best is too little to tell.

import { otherSide } from "../../kalah/sides.js";
import { playerOn } from "../games/record.js";
import type { Change, PastGame } from "./games.js";

const LEAST = { wins: 2, climb: 20, gap: 100 };
/** A title that more people share is not worth telling. */
const MAX_TIED = 3;

/** The people who share the highest value. */
export interface Lead {
  readonly ids: readonly string[];
  readonly value: number;
}

export interface Upset {
  readonly winner: Change;
  readonly loser: Change;
}

function leadOf(values: readonly (readonly [string, number])[], least: number): Lead | null {
  const value = Math.max(least, ...values.map(([, each]) => each));
  const ids = [...new Set(values.filter(([, each]) => each === value).map(([id]) => id))].sort();
  return ids.length > 0 && ids.length <= MAX_TIED ? { ids, value } : null;
}

/** Only rated games count, because the limit on a pair's rated games keeps two friends from farming the title. */
export function mostWins(games: readonly PastGame[]): Lead | null {
  const wins = new Map<string, number>();
  for (const { stakes, outcome, ...seating } of games) {
    const id = stakes === "rated" && outcome && outcome !== "draw" && playerOn(seating, outcome);
    if (id) wins.set(id, (wins.get(id) ?? 0) + 1);
  }
  return leadOf([...wins], LEAST.wins);
}

/**
 * A climb begins once its player has a rank, since a newcomer's rating jumps by hundreds. Its size is read from `all`
 * the games, so that it agrees with the leaderboard. But it must have been earned in those that are `told`.
 */
export function biggestClimb(all: readonly PastGame[], told: readonly PastGame[]): Lead | null {
  const isTold = new Set(told.flatMap(({ changes }) => changes));
  const climbs = new Map<string, { playerId: string; size: number; earned: number }>();
  for (const change of all.flatMap(({ changes }) => changes).filter(({ ranked }) => ranked)) {
    const { playerId, period, before, after } = change;
    // A new season starts every rating afresh.
    const key = `${playerId} ${period}`;
    const { size = 0, earned = 0 } = climbs.get(key) ?? {};
    const gain = Math.round(after) - Math.round(before);
    climbs.set(key, { playerId, size: size + gain, earned: earned + (isTold.has(change) ? gain : 0) });
  }
  const real = [...climbs.values()].filter(({ earned }) => earned >= LEAST.climb);
  return leadOf(
    real.map(({ playerId, size }) => [playerId, size]),
    LEAST.climb,
  );
}

/** The wins over a far higher rating in which both players had a rank, the biggest first. */
export function upsetsIn(games: readonly PastGame[]): Upset[] {
  const gapOf = ({ winner, loser }: Upset): number => loser.before - winner.before;
  return games
    .flatMap(({ outcome, changes, ...seating }): Upset[] => {
      if (!outcome || outcome === "draw") return [];
      const [winner, loser] = [outcome, otherSide(outcome)].map((side) =>
        changes.find(({ playerId, ranked }) => ranked && playerId === playerOn(seating, side)),
      );
      return winner && loser ? [{ winner, loser }] : [];
    })
    .filter((upset) => gapOf(upset) >= LEAST.gap)
    .sort((a, b) => gapOf(b) - gapOf(a));
}
