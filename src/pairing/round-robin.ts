import type { TournamentFormat } from "./format.js";
import { isPlaying, type Pairing, type Progress, playingIds } from "./progress.js";
import { allPlayAllResults, type Result } from "./results.js";
import { noShowInRounds, type Round, stepInRounds } from "./rounds.js";

/** Everybody meets everybody, a round at a time. */
export const roundRobin = {
  takesRounds: false,
  takesTwice: true,
  length: null,
  minEntrants: 2,
  maxEntrants: 128,
  tieBreaks: ["sonneborn-berger", "wins"],
  allPlayAll: true,
  noShowMs: noShowInRounds,
  rounds: roundsToMeetAll,
  entryDeadline: () => null,
  schedule: scheduleOf,
  results,
  next: (progress, _active, now) => stepInRounds(progress, now, (round) => pairRound(progress, round)),
} satisfies TournamentFormat;

export function roundsToMeetAll(players: number): number {
  return players % 2 === 0 ? players - 1 : players;
}

/** The circle method: one player stays put, and the others rotate. With an odd number, one rests each round. */
export function scheduleOf(seeding: readonly string[], round: number): Pairing[] {
  const circle = roundsToMeetAll(seeding.length);
  const at = (offset: number): string | undefined => seeding[(round - 1 + offset + circle) % circle];
  const fixed = seeding[circle];
  const meetings = [round % 2 === 0 ? [fixed, at(0)] : [at(0), fixed]];
  for (let step = 1; step <= circle / 2; step++) {
    meetings.push(step % 2 === 0 ? [at(step), at(-step)] : [at(-step), at(step)]);
  }
  return meetings.flatMap(([firstId, secondId]) => (firstId && secondId ? { round, firstId, secondId } : []));
}

function pairRound({ entrants }: Progress, round: number): Round {
  const playing = playingIds(entrants);
  const pairings: Pairing[] = [];
  const byeIds: string[] = [];
  for (const pairing of scheduleOf(
    entrants.map(({ playerId }) => playerId),
    round,
  )) {
    const present = [pairing.firstId, pairing.secondId].filter((id) => playing.has(id));
    if (present.length === 2) pairings.push(pairing);
    else byeIds.push(...present);
  }
  return { pairings, byeIds };
}

/** A bye is a walkover against whoever the schedule has for that round. */
function results(progress: Progress): Map<string, Result[]> {
  const { entrants, byes, closed, round: latest, rounds } = progress;
  const seeding = entrants.map(({ playerId }) => playerId);
  const paid = new Map(byes.map(({ round, playerId, points }) => [`${round} ${playerId}`, points]));
  const roundOf = new Map<string, number>();
  // A stored tournament may have finished early, and then has no byes for the rounds that were left.
  const unpaid = (round: number): boolean => closed && round > latest;
  for (let round = 1; round <= (rounds ?? 0); round++) {
    if (!unpaid(round) && !byes.some((bye) => bye.round === round)) continue;
    for (const { firstId, secondId } of scheduleOf(seeding, round))
      roundOf.set(`${firstId} ${secondId}`, round).set(`${secondId} ${firstId}`, round);
  }
  return allPlayAllResults(progress, (own, other, unplayed) => {
    const round = roundOf.get(`${own.playerId} ${other.playerId}`);
    if (round === undefined) return 0;
    if (unpaid(round)) return isPlaying(own) && !isPlaying(other) ? unplayed : 0;
    return paid.get(`${round} ${own.playerId}`) ?? 0;
  });
}
