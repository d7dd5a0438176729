import type { Standing, TournamentFormat } from "./format.js";
import { unclaimedGames, whoTurnedUp, withoutWinnersOf } from "./presence.js";
import type { Entry, Progress } from "./progress.js";
import { isRemoved, type Result, resultOf, wasPlayed } from "./results.js";
import { TIE_BREAKS } from "./tie-breaks.js";

export interface TableRow extends Standing {
  /** Null for somebody who has no place. */
  readonly rank: number | null;
  readonly tieBreaks: readonly number[];
  readonly results: readonly Result[];
  /** Whether they have made a move, or answered the roll call. */
  readonly turnedUp: boolean;
}

type UnrankedRow = Omit<TableRow, "rank">;

/** Whether an entrant is ranked. Free points do not rank somebody who never came, or who left before playing anybody. */
function hasPlace(entry: Entry, { turnedUp, results }: UnrankedRow): boolean {
  if (isRemoved(entry) || !turnedUp) return false;
  const stayed = entry.status === "playing" || entry.status === "paused";
  return stayed || results.some((result) => wasPlayed(result) || result.game?.movers === 2);
}

/**
 * The standings, best first, with those who have no place at the end. Players who are equal after the tie-breaks
 * share a rank, and stay in seeding order.
 */
export function tableOf(format: TournamentFormat, stored: Progress): TableRow[] {
  const lapsed = stored.closed ? unclaimedGames(stored) : [];
  const progress = withoutWinnersOf(stored, lapsed);
  const resultsBy = format.results(progress);
  for (const game of lapsed) {
    const own = resultsBy.get(game.secondId) ?? [];
    resultsBy.set(
      game.secondId,
      own.map((result) => (result.game === game ? resultOf("forfeit", game.firstId, game) : result)),
    );
  }
  const totals = new Map(
    [...resultsBy].map(([id, own]) => [id, own.reduce((total, { points }) => total + points, 0)]),
  );
  const pointsOf = (id: string): number => totals.get(id) ?? 0;
  const turnedUp = whoTurnedUp(progress);

  const [placed, unplaced, removed]: [UnrankedRow[], UnrankedRow[], UnrankedRow[]] = [[], [], []];
  for (const entry of progress.entrants) {
    const { playerId } = entry;
    const results = resultsBy.get(playerId) ?? [];
    const tieBreaks = format.tieBreaks.map((name) => TIE_BREAKS[name](results, pointsOf));
    const row = {
      playerId,
      points: pointsOf(playerId),
      tieBreaks,
      results,
      turnedUp: turnedUp.has(playerId),
    };
    (hasPlace(entry, row) ? placed : isRemoved(entry) ? removed : unplaced).push(row);
  }
  // If nobody has a point, nobody is ranked, so that there is no leader or winner on zero.
  if (placed.every(({ points }) => points === 0)) unplaced.unshift(...placed.splice(0));
  placed.sort(compareRows);
  let rank = 1;
  return [
    ...placed.map((row, index) => {
      if (compareRows(row, placed[index - 1] ?? row) !== 0) rank = index + 1;
      return { rank, ...row };
    }),
    ...[...unplaced.sort(compareRows), ...removed].map((row) => ({ ...row, rank: null })),
  ];
}

function compareRows(a: UnrankedRow, b: UnrankedRow): number {
  const tieBreaks = a.tieBreaks.map((value, index) => (b.tieBreaks[index] ?? 0) - value);
  return [b.points - a.points, ...tieBreaks].find((difference) => difference !== 0) ?? 0;
}
