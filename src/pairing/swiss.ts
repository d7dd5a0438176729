import blossom from "edmonds-blossom-fixed";
import type { Pairing, PairingInput, Round, TableRow, TournamentFormat } from "./format.js";
import { roundRobin } from "./round-robin.js";
import { buchholz, CLASSIC_POINTS, sonnebornBerger } from "./scoring.js";

// The costs of a pairing, largest first. The matching finds the round with the lowest total cost.
// A player's imbalance is the gap between their games as first mover and as second, after this round.
const IMBALANCE_OVER_TWO_COST = 1e10;
const POINTS_GAP_COST = 1e5;
const IMBALANCE_OF_TWO_COST = 2e3;
/** The matching maximises, so an edge's weight is this minus its cost. */
const MAX_WEIGHT = 1e13;

/** A few rounds, in each of which players meet others on about the same points. */
export const swiss: TournamentFormat = {
  takesRounds: true,
  rounds: (players, asked) =>
    Math.min(asked ?? Math.ceil(Math.log2(players)) + 1, roundRobin.rounds(players, null)),
  pair: pairByMatching,
  points: CLASSIC_POINTS,
  tieBreaks: (games, pointsOf) => [buchholz(games, pointsOf), sonnebornBerger(games, pointsOf)],
};

/**
 * Pairs the players by maximum-weight matching.
 * Null if that cannot be done without a repeated pairing or a second bye.
 */
function pairByMatching({ round, active: rows }: PairingInput): Round | null {
  const bye = rows.length % 2 === 1 ? rows.length : -1;
  const fewestPoints = Math.min(...rows.map(({ points }) => points));
  const edges: [number, number, number][] = [];
  for (const [index, row] of rows.entries()) {
    const groupSize = rows.filter(({ points }) => points === row.points).length;
    for (const [otherIndex, other] of rows.entries()) {
      if (otherIndex <= index || row.opponents.includes(other.playerId)) continue;
      // Among players on equal points, the top half meets the bottom half.
      const offsetCost =
        other.points === row.points ? Math.abs(otherIndex - index - Math.floor(groupSize / 2)) : 0;
      // In the first round that is always possible, and leaving out the other edges saves most of the work.
      if (round === 1 && offsetCost > 0) continue;
      const cost =
        POINTS_GAP_COST * (2 * (row.points - other.points)) ** 2 + costOfFirstMoves(row, other) + offsetCost;
      edges.push([index, otherIndex, MAX_WEIGHT - cost]);
    }
    if (bye < 0 || row.hadBye) continue;
    edges.push([
      index,
      bye,
      MAX_WEIGHT - POINTS_GAP_COST * (4 * (row.points - fewestPoints)) ** 2 - 4 * (bye - index),
    ]);
  }

  const partners = edges.length > 0 ? blossom(edges, true) : [];
  const pairings: Pairing[] = [];
  const byeIds: string[] = [];
  for (const [index, row] of rows.entries()) {
    const partner = partners[index] ?? -1;
    if (partner < 0) return null;
    if (partner === bye) byeIds.push(row.playerId);
    else if (partner > index)
      pairings.push(chooseFirstMover(row, rows[partner] as TableRow, pairings.length));
  }
  return { pairings, byeIds };
}

function costOfFirstMoves(one: TableRow, other: TableRow): number {
  const after = [Math.min(one.balance, other.balance) + 1, Math.max(one.balance, other.balance) - 1].map(
    Math.abs,
  );
  return after.reduce(
    (cost, balance) =>
      cost + (balance > 2 ? IMBALANCE_OVER_TWO_COST : balance === 2 ? IMBALANCE_OF_TWO_COST : 0),
    0,
  );
}

/**
 * The player with the lower `balance` moves first; if equal, the one who last moved second; else it
 * alternates by board.
 */
function chooseFirstMover(higher: TableRow, lower: TableRow, board: number): Pairing {
  const preference =
    lower.balance - higher.balance || Number(lower.wasFirst) - Number(higher.wasFirst) || 0.5 - (board % 2);
  const [first, second] = preference > 0 ? [higher, lower] : [lower, higher];
  return { firstId: first.playerId, secondId: second.playerId };
}
