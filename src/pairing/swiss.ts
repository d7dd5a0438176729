import type { TournamentFormat } from "./format.js";
import { cheapestMatching, type Edge, matchingWithFuture } from "./matching.js";
import { gamesPerPairing, type Pairing, type Progress } from "./progress.js";
import { gameResults, type Result, repeated, resultOf } from "./results.js";
import { roundsToMeetAll } from "./round-robin.js";
import { noShowInRounds, type Round, stepInRounds } from "./rounds.js";
import { type Candidate, candidatesOf, chooseFirstMover, timesMet } from "./seating.js";

// The costs of a pairing, largest first. The matching finds the round with the lowest total cost.
// A player's imbalance is the gap between their games as first mover and as second, after this round.
const REPEAT_COST = 1e12;
const IMBALANCE_OVER_TWO_COST = 1e10;
const POINTS_GAP_COST = 1e5;
const IMBALANCE_OF_TWO_COST = 2e3;
/** In a field this small, the cheapest round can leave no way to pair a later one without a repeat. */
const SMALL_FIELD = 10;

/** A few rounds, in each of which players meet others on about the same points. */
export const swiss = {
  takesRounds: true,
  takesTwice: true,
  length: null,
  minEntrants: 2,
  maxEntrants: 128,
  tieBreaks: ["buchholz", "sonneborn-berger"],
  noShowMs: noShowInRounds,
  rounds: (players, asked) => Math.min(asked ?? Math.ceil(Math.log2(players)) + 1, roundsToMeetAll(players)),
  entryDeadline: ({ rounds }) => ({ round: Math.floor((rounds ?? 0) / 2) + 1 }),
  results,
  next: (progress, active, now) =>
    stepInRounds(progress, now, (round) => pairRound(progress, candidatesOf(progress, active), round)),
} satisfies TournamentFormat;

function results(progress: Progress): Map<string, Result[]> {
  const all = gameResults(progress);
  for (const [playerId, own] of all) {
    // A bye in a round where the player had a game stands for an unplayed return game, against that same opponent.
    for (const { round, points } of progress.byes.filter((bye) => bye.playerId === playerId)) {
      const opponentId = own.find(({ game }) => game?.round === round)?.opponentId;
      own.push(...repeated(points, opponentId ? resultOf("walkover", opponentId) : resultOf("bye")));
    }
  }
  for (const { playerId, late } of progress.entrants)
    if (late) all.get(playerId)?.unshift(...repeated(gamesPerPairing(progress), resultOf("late")));
  return all;
}

/** A pairing or a bye is repeated only if the round could not be played otherwise. */
function pairRound({ byes, rounds }: Progress, rows: readonly Candidate[], round: number): Round {
  const bye = rows.length;
  const size = rows.length + (rows.length % 2);
  const fewestPoints = Math.min(...rows.map(({ points }) => points));
  const edges = rows.flatMap((row, one): Edge[] => {
    const meetings = meetingsOf(rows, one, round);
    if (size === rows.length) return meetings;
    const byesHad = byes.filter(({ playerId, points }) => playerId === row.playerId && points > 0).length;
    const cost =
      REPEAT_COST * byesHad + POINTS_GAP_COST * (4 * (row.points - fewestPoints)) ** 2 + 4 * (bye - one);
    return [...meetings, { one, other: bye, cost }];
  });
  const fresh = edges.filter(({ cost }) => cost < REPEAT_COST);
  const planned =
    round > 1 && size <= SMALL_FIELD && matchingWithFuture(fresh, size, (rounds ?? round) - round);

  const pairings: Pairing[] = [];
  const byeIds: string[] = [];
  for (const { one, other } of planned || cheapestMatching(edges)) {
    const [higher, lower] = [rows[one] as Candidate, rows[other]];
    if (lower) pairings.push({ round, ...chooseFirstMover(higher, lower, pairings.length) });
    else byeIds.push(higher.playerId);
  }
  return { pairings, byeIds };
}

/** What it would cost for one player to meet each of those below them. */
function meetingsOf(rows: readonly Candidate[], one: number, round: number): Edge[] {
  const row = rows[one] as Candidate;
  const groupSize = rows.filter(({ points }) => points === row.points).length;
  return rows.flatMap((lower, other) => {
    if (other <= one) return [];
    // Among players on equal points, the top half meets the bottom half.
    const offsetCost = lower.points === row.points ? Math.abs(other - one - Math.floor(groupSize / 2)) : 0;
    // In round 1 the halves can always meet exactly, and leaving out the other edges saves most of the work.
    if (round === 1 && offsetCost > 0) return [];
    const gapCost = POINTS_GAP_COST * (2 * (row.points - lower.points)) ** 2;
    return {
      one,
      other,
      cost: REPEAT_COST * timesMet(row, lower) + costOfFirstMoves(row, lower) + gapCost + offsetCost,
    };
  });
}

function costOfFirstMoves(one: Candidate, other: Candidate): number {
  const after = [Math.min(one.balance, other.balance) + 1, Math.max(one.balance, other.balance) - 1].map(
    Math.abs,
  );
  return after.reduce(
    (cost, balance) =>
      cost + (balance > 2 ? IMBALANCE_OVER_TWO_COST : balance === 2 ? IMBALANCE_OF_TWO_COST : 0),
    0,
  );
}
