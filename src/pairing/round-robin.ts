import type { Pairing, PairingInput, Round, TournamentFormat } from "./format.js";
import { CLASSIC_POINTS, gamesWon, sonnebornBerger } from "./scoring.js";

/** Everybody meets everybody once. */
export const roundRobin: TournamentFormat = {
  takesRounds: false,
  rounds: (players) => (players % 2 === 0 ? players - 1 : players),
  pair: pairByCircle,
  points: CLASSIC_POINTS,
  tieBreaks: (games, pointsOf) => [sonnebornBerger(games, pointsOf), gamesWon(games)],
};

/**
 * The circle method: one player stays put, and the others rotate. With an odd number of players,
 * one sits out each round and gets no points. Whoever was to meet a withdrawn player gets a bye.
 */
function pairByCircle({ round, seeding, active }: PairingInput): Round {
  const activeIds = new Set(active.map(({ playerId }) => playerId));
  const circle = seeding.length - 1 + (seeding.length % 2);
  const at = (offset: number): string | undefined => seeding[(round - 1 + offset + circle) % circle];
  const fixed = seeding[circle];
  const meetings = [round % 2 === 0 ? [fixed, at(0)] : [at(0), fixed]];
  for (let step = 1; step <= circle / 2; step++) {
    meetings.push(step % 2 === 0 ? [at(step), at(-step)] : [at(-step), at(step)]);
  }

  const pairings: Pairing[] = [];
  const byeIds: string[] = [];
  for (const [firstId, secondId] of meetings) {
    if (firstId === undefined || secondId === undefined) continue;
    const present = [firstId, secondId].filter((id) => activeIds.has(id));
    if (present.length === 2) pairings.push({ firstId, secondId });
    else byeIds.push(...present);
  }
  return { pairings, byeIds };
}
