import type { PlayerGame, TournamentFormat } from "./format.js";

// The scoring and the tie-breaks that formats may share.

type TieBreak = (games: readonly PlayerGame[], pointsOf: (playerId: string) => number) => number;

export const CLASSIC_POINTS: TournamentFormat["points"] = { win: 1, draw: 0.5, loss: 0, bye: 1 };

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The opponents' points, each opponent counted once. */
export const buchholz: TieBreak = (games, pointsOf) =>
  sum([...new Set(games.map(({ opponentId }) => opponentId))].map(pointsOf));

/** The opponents' points, each weighted by the points taken from that opponent. */
export const sonnebornBerger: TieBreak = (games, pointsOf) =>
  sum(games.map(({ opponentId, points }) => points * pointsOf(opponentId)));

export function gamesWon(games: readonly PlayerGame[]): number {
  return games.filter(({ result }) => result === "win").length;
}
