import type { Standing } from "./format.js";
import { gamesByPlayer, oncePerList } from "./own-games.js";
import { opponentIn, type Pairing, type Progress, type TournamentGame } from "./progress.js";
import { sum } from "./tie-breaks.js";

/** A player who is to be paired. */
export interface Candidate extends Standing {
  readonly games: readonly TournamentGame[];
  /** One entry for each game, oldest first. */
  readonly opponents: readonly string[];
  /** Games in which the player moved first, minus those in which they moved second. */
  readonly balance: number;
  readonly wasFirst: boolean;
}

const historyOnce = oncePerList<Omit<Candidate, keyof Standing>>();

export function candidatesOf(progress: Progress, active: readonly Standing[]): Candidate[] {
  const gamesOf = gamesByPlayer(progress);
  return active.map(({ playerId, points }) => {
    const games = gamesOf(playerId);
    const history = historyOnce(games, playerId, () => ({
      games,
      opponents: games.map((game) => opponentIn(game, playerId)),
      balance: sum(games.map(({ firstId }) => (firstId === playerId ? 1 : -1))),
      wasFirst: games.at(-1)?.firstId === playerId,
    }));
    return { playerId, points, ...history };
  });
}

export function timesMet({ opponents }: Candidate, { playerId }: Candidate): number {
  return opponents.filter((id) => id === playerId).length;
}

/** The player with the lower `balance` moves first; if equal, the one who last moved second; else it alternates by board. */
export function chooseFirstMover(higher: Candidate, lower: Candidate, board: number): Omit<Pairing, "round"> {
  const preference =
    lower.balance - higher.balance || Number(lower.wasFirst) - Number(higher.wasFirst) || 0.5 - (board % 2);
  const [first, second] = preference > 0 ? [higher, lower] : [lower, higher];
  return { firstId: first.playerId, secondId: second.playerId };
}
