import blossom from "edmonds-blossom-fixed";
import type { Pairing, Round, TableRow } from "./table.js";

// What a pairing costs, in falling order of weight. The matching finds the cheapest whole round.
const LOPSIDED = 1e10;
const POINTS_APART = 1e5;
const UNEVEN_FIRSTS = 2e3;
const CEILING = 1e13;

export function defaultRounds(players: number): number {
  return Math.min(Math.ceil(Math.log2(players)) + 1, mostRounds(players));
}

/** Enough for everybody to meet everybody. */
export function mostRounds(players: number): number {
  return players % 2 === 0 ? players - 1 : players;
}

/**
 * Pairs the players, given best first, by maximum-weight matching.
 * Null if that cannot be done without a repeated pairing or a second bye.
 */
export function pairSwiss(rows: readonly TableRow[]): Round | null {
  if (rows.length < 2) return null;
  const bye = rows.length % 2 === 1 ? rows.length : -1;
  const fewest = Math.min(...rows.map(({ points }) => points));
  const edges: [number, number, number][] = [];
  for (const [index, row] of rows.entries()) {
    const level = rows.filter(({ points }) => points === row.points).length;
    for (const [otherIndex, other] of rows.entries()) {
      if (otherIndex <= index || row.opponents.includes(other.playerId)) continue;
      // Among equals, the top half meets the bottom half.
      const spread = other.points === row.points ? Math.abs(otherIndex - index - Math.floor(level / 2)) : 0;
      const cost = POINTS_APART * (2 * (row.points - other.points)) ** 2 + costOfFirsts(row, other) + spread;
      edges.push([index, otherIndex, CEILING - cost]);
    }
    if (bye < 0 || row.hadBye) continue;
    edges.push([index, bye, CEILING - POINTS_APART * (4 * (row.points - fewest)) ** 2 - 4 * (bye - index)]);
  }

  const partners = edges.length > 0 ? blossom(edges, true) : [];
  const pairings: Pairing[] = [];
  const byeIds: string[] = [];
  for (const [index, row] of rows.entries()) {
    const partner = partners[index] ?? -1;
    if (partner < 0) return null;
    if (partner === bye) byeIds.push(row.playerId);
    else if (partner > index) pairings.push(seated(row, rows[partner] as TableRow, pairings.length));
  }
  return { pairings, byeIds };
}

function costOfFirsts(one: TableRow, other: TableRow): number {
  const after = [Math.min(one.balance, other.balance) + 1, Math.max(one.balance, other.balance) - 1].map(
    Math.abs,
  );
  return after.reduce(
    (cost, balance) => cost + (balance > 2 ? LOPSIDED : balance === 2 ? UNEVEN_FIRSTS : 0),
    0,
  );
}

/** Whoever has had fewer first moves gets this one; then whoever did not have the last; then by turns. */
function seated(higher: TableRow, lower: TableRow, board: number): Pairing {
  const claim =
    lower.balance - higher.balance || Number(lower.wasFirst) - Number(higher.wasFirst) || 0.5 - (board % 2);
  const [first, second] = claim > 0 ? [higher, lower] : [lower, higher];
  return { firstId: first.playerId, secondId: second.playerId };
}
