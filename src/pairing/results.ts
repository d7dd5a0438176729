import { gamesByPlayer } from "./own-games.js";
import { type Entry, gamesPerPairing, opponentIn, type Progress, type TournamentGame } from "./progress.js";

/**
 * What each kind of result is worth. A win, draw or loss needs a game in which both moved, or that ended on the board.
 * Otherwise one player has a "walkover" and the other a "forfeit". "late" is a latecomer's half point, and "none" is a
 * game that does not count. An arena also takes a resignation or a loss on time within the first few moves for a walkover.
 */
const POINTS = {
  win: 1,
  draw: 0.5,
  loss: 0,
  walkover: 1,
  forfeit: 0,
  bye: 1,
  late: 0.5,
  none: 0,
  running: 0,
};
export type ResultKind = keyof typeof POINTS;

/** One player's result in a game, or in what replaces a game, such as a bye. */
export interface Result {
  readonly kind: ResultKind;
  readonly points: number;
  readonly opponentId: string | null;
  readonly game: TournamentGame | null;
}

export function resultOf(
  kind: ResultKind,
  opponentId: string | null = null,
  game: TournamentGame | null = null,
): Result {
  return { kind, points: POINTS[kind], opponentId, game };
}

export function repeated(count: number, result: Result): Result[] {
  return Array.from({ length: count }, () => result);
}

export function wasPlayed({ kind }: Result): boolean {
  return kind === "win" || kind === "draw" || kind === "loss";
}

export function isUnpaidDraw({ kind, points }: Result): boolean {
  return kind === "draw" && points === 0;
}

function kindOf(game: TournamentGame, playerId: string): ResultKind {
  if (game.outcome === null) return game.endedAt === null ? "running" : "none";
  if (game.outcome === "draw") return "draw";
  const won = (game.outcome === "first") === (game.firstId === playerId);
  if (game.movers === 2 || game.endedOnBoard) return won ? "win" : "loss";
  return won ? "walkover" : "forfeit";
}

/** The results of each entrant's games. */
export function gameResults(progress: Progress): Map<string, Result[]> {
  const [gamesOf, seenBy] = [gamesByPlayer(progress), resultsIn(progress)];
  return new Map(
    progress.entrants.map(({ playerId }) => [
      playerId,
      gamesOf(playerId).map((game) => seenBy(playerId, game)),
    ]),
  );
}

/** A game's result for one player. A removed player forfeits any game that had no result at their removal, or has none now. */
export function resultsIn(progress: Progress): (playerId: string, game: TournamentGame) => Result {
  const removedAt = new Map(
    progress.entrants.filter(isRemoved).map(({ playerId, statusAt }) => [playerId, statusAt ?? 0]),
  );
  const losesByRemoval = ({ outcome, endedAt }: TournamentGame, id: string): boolean =>
    removedAt.has(id) && (outcome === null || (endedAt ?? 0) > (removedAt.get(id) ?? 0));
  return (playerId, game) => {
    const opponentId = opponentIn(game, playerId);
    if (losesByRemoval(game, playerId)) return resultOf("forfeit", opponentId, game);
    return resultOf(losesByRemoval(game, opponentId) ? "walkover" : kindOf(game, playerId), opponentId, game);
  };
}

export function isRemoved({ status }: Entry): boolean {
  return status === "removed";
}

/**
 * The results in a format where everybody meets everybody. `walkovers` says how many of a pair's unplayed games `own`
 * wins. A removed player loses every game, played or not, so that it does not matter who had already met them.
 */
export function allPlayAllResults(
  progress: Progress,
  walkovers: (own: Entry, other: Entry, unplayed: number) => number,
): Map<string, Result[]> {
  const played = gameResults(progress);
  const games = gamesPerPairing(progress);
  const resultsOf = (own: Entry): Result[] => {
    const byOpponent = new Map<string | null, Result[]>();
    for (const result of played.get(own.playerId) ?? [])
      byOpponent.set(result.opponentId, [...(byOpponent.get(result.opponentId) ?? []), result]);
    return progress.entrants.flatMap((other) => {
      if (other === own) return [];
      const begun = byOpponent.get(other.playerId) ?? [];
      const unplayed = games - begun.length;
      if (isRemoved(own) || isRemoved(other)) {
        const kind = isRemoved(own) ? "forfeit" : "walkover";
        return Array.from({ length: games }, (_, index) =>
          resultOf(kind, other.playerId, begun[index]?.game),
        );
      }
      if (unplayed === 0) return begun;
      return [
        ...begun,
        ...repeated(walkovers(own, other, unplayed), resultOf("walkover", other.playerId)),
        ...repeated(walkovers(other, own, unplayed), resultOf("forfeit", other.playerId)),
      ];
    });
  };
  return new Map(progress.entrants.map((entry) => [entry.playerId, resultsOf(entry)]));
}
