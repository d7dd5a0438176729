import { type Result, wasPlayed } from "./results.js";

type TieBreak = (results: readonly Result[], pointsOf: (playerId: string) => number) => number;

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/**
 * The tie-breaks count a walkover the same whether or not its game was started, so the order of rounds decides no tie.
 */
export const TIE_BREAKS = {
  /** The points of the opponents played, once for each round. */
  buchholz: (results, pointsOf) => {
    const byRound = new Map(
      results.filter(wasPlayed).map(({ game, opponentId }) => [game?.round, opponentId ?? ""]),
    );
    return sum([...byRound.values()].map(pointsOf));
  },
  /** The opponents' points, each weighted by the points taken from that opponent. */
  "sonneborn-berger": (results, pointsOf) =>
    results.reduce(
      (total, { opponentId, points }) =>
        opponentId === null || points === 0 ? total : total + points * pointsOf(opponentId),
      0,
    ),
  wins: (results) =>
    results.reduce((wins, { kind }) => (kind === "win" || kind === "walkover" ? wins + 1 : wins), 0),
} satisfies Record<string, TieBreak>;

export type TieBreakName = keyof typeof TIE_BREAKS;
