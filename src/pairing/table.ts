import type { Standing, TournamentFormat } from "./format.js";
import { unclaimedGames, whoTurnedUp, withoutWinnersOf } from "./presence.js";
import { type Entry, isPlaying, type Progress } from "./progress.js";
import { isRemoved, type Result, resultOf, wasPlayed } from "./results.js";
import { TIE_BREAKS, type TieBreakName } from "./tie-breaks.js";

export interface TableRow extends Standing {
  /** Null for somebody who has no place. */
  readonly rank: number | null;
  readonly tieBreaks: readonly number[];
  readonly results: readonly Result[];
  /** Whether they have made a move, or answered the roll call. */
  readonly turnedUp: boolean;
}

type UnrankedRow = Omit<TableRow, "rank">;

/**
 * Whether an entrant is ranked. Free points do not rank somebody who left before playing anybody, or who never came.
 * Somebody who is still in has not had to come until the games are over.
 */
function hasPlace(entry: Entry, { turnedUp, results, points }: UnrankedRow, closed: boolean): boolean {
  const stayed = isPlaying(entry) || entry.status === "paused";
  if (!closed && stayed && points > 0) return true;
  if (isRemoved(entry) || !turnedUp) return false;
  return stayed || results.some((result) => wasPlayed(result) || result.game?.movers === 2);
}

/**
 * The standings, best first. Those who have no place follow those who have one, but points always come before none.
 * Players who are equal after the tie-breaks share a rank, and stay in seeding order.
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
    (hasPlace(entry, row, progress.closed) ? placed : isRemoved(entry) ? removed : unplaced).push(row);
  }
  // If nobody has a point, nobody is ranked, so that there is no leader or winner on zero.
  if (placed.every(({ points }) => points === 0)) unplaced.unshift(...placed.splice(0));
  placed.sort(compareRows);
  let rank = 1;
  const ranked = placed.map((row, index) => {
    if (compareRows(row, placed[index - 1] ?? row) !== 0) rank = index + 1;
    return { rank, ...row };
  });
  const withoutPlace = (row: UnrankedRow): TableRow => ({ ...row, rank: null });
  const listed = [...ranked, ...unplaced.sort(compareRows).map(withoutPlace)];
  return [
    ...listed.filter(({ points }) => points > 0),
    ...listed.filter(({ points }) => points === 0),
    ...removed.map(withoutPlace),
  ];
}

/** The first three places take a medal, but not with no points. */
export function hasMedal({ rank, points }: TableRow): boolean {
  return rank !== null && rank <= 3 && points > 0;
}

export interface BrokenTie {
  /** Those who share the higher place. */
  readonly playerIds: readonly string[];
  readonly by: TieBreakName;
}

/** The medals that a tie-break decided, the highest first. */
export function brokenTies({ tieBreaks }: TournamentFormat, table: readonly TableRow[]): BrokenTie[] {
  return table.flatMap((row, index) => {
    const below = table[index + 1];
    if (!hasMedal(row) || !below || below.rank === null || below.points !== row.points) return [];
    const by = tieBreaks.find((_, at) => row.tieBreaks[at] !== below.tieBreaks[at]);
    const playerIds = table.filter(({ rank }) => rank === row.rank).map(({ playerId }) => playerId);
    return by ? { playerIds, by } : [];
  });
}

function compareRows(a: UnrankedRow, b: UnrankedRow): number {
  const tieBreaks = a.tieBreaks.map((value, index) => (b.tieBreaks[index] ?? 0) - value);
  return [b.points - a.points, ...tieBreaks].find((difference) => difference !== 0) ?? 0;
}
