import type { PlayerGame, TableRow, TournamentFormat } from "./format.js";
import { sum } from "./scoring.js";

/** A game of the tournament. One without an outcome is running, or was ended without a result. */
export interface TournamentGame {
  readonly round: number;
  readonly firstId: string;
  readonly secondId: string;
  readonly outcome: "first" | "second" | "draw" | null;
}

export interface Bye {
  readonly playerId: string;
  readonly points: number;
}

type UnrankedRow = Omit<TableRow, "rank">;

/**
 * The standings, best first. Players who are equal after the tie-breaks share a rank, and stay in the order
 * of `playerIds`.
 */
export function tableOf(
  format: TournamentFormat,
  playerIds: readonly string[],
  games: readonly TournamentGame[],
  byes: readonly Bye[],
): TableRow[] {
  const played = new Map(playerIds.map((id): [string, PlayerGame[]] => [id, []]));
  for (const { firstId, secondId, outcome } of games.toSorted((a, b) => a.round - b.round)) {
    const seenFrom = (side: "first" | "second", opponentId: string): PlayerGame => {
      const result = outcome === "draw" ? "draw" : outcome === side ? "win" : "loss";
      const points = outcome === null ? 0 : format.points[result];
      return { opponentId, result, points, movedFirst: side === "first" };
    };
    played.get(firstId)?.push(seenFrom("first", secondId));
    played.get(secondId)?.push(seenFrom("second", firstId));
  }
  const totals = new Map([...played].map(([id, own]) => [id, sum(own.map(({ points }) => points))]));
  const pointsOf = (id: string): number => totals.get(id) ?? 0;
  for (const bye of byes) totals.set(bye.playerId, pointsOf(bye.playerId) + bye.points);

  const rows = [...played].map(
    ([playerId, own]): UnrankedRow => ({
      playerId,
      points: pointsOf(playerId),
      tieBreaks: format.tieBreaks(own, pointsOf),
      opponents: own.map(({ opponentId }) => opponentId),
      balance: sum(own.map(({ movedFirst }) => (movedFirst ? 1 : -1))),
      wasFirst: own.at(-1)?.movedFirst ?? false,
      hadBye: byes.some((bye) => bye.playerId === playerId),
    }),
  );
  rows.sort(compareRows);
  return rows.map((row) => ({ ...row, rank: rows.findIndex((other) => compareRows(row, other) === 0) + 1 }));
}

function compareRows(a: UnrankedRow, b: UnrankedRow): number {
  const tieBreaks = a.tieBreaks.map((value, index) => (b.tieBreaks[index] ?? 0) - value);
  return [b.points - a.points, ...tieBreaks].find((difference) => difference !== 0) ?? 0;
}
