import {
  type Entry,
  gamesByPlayer,
  gamesPerPairing,
  opponentIn,
  type Progress,
  type TournamentGame,
} from "./progress.js";

/**
 * The first three need a game in which both moved, or that ended on the board. Otherwise one player has a "walkover"
 * and the other a "forfeit", whether or not there was a board.
 * "late" is a late entry's half point, and "none" a game that does not count.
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

/** One game, or what stands for one, as one of its players saw it. */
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

function kindOf(game: TournamentGame, playerId: string): ResultKind {
  if (game.outcome === null) return game.endedAt === null ? "running" : "none";
  if (game.outcome === "draw") return "draw";
  const won = (game.outcome === "first") === (game.firstId === playerId);
  if (game.movers === 2 || game.endedOnBoard) return won ? "win" : "loss";
  return won ? "walkover" : "forfeit";
}

/** Each entrant's games. One that had no result when a player of it was removed, or has none now, goes to the other. */
export function gameResults(progress: Progress): Map<string, Result[]> {
  const gamesOf = gamesByPlayer(progress);
  const removedAt = new Map(
    progress.entrants.filter(isRemoved).map(({ playerId, statusAt }) => [playerId, statusAt ?? 0]),
  );
  const losesByRemoval = ({ outcome, endedAt }: TournamentGame, id: string): boolean =>
    removedAt.has(id) && (outcome === null || (endedAt ?? 0) > (removedAt.get(id) ?? 0));
  const seenBy = (playerId: string, game: TournamentGame): Result => {
    const opponentId = opponentIn(game, playerId);
    if (losesByRemoval(game, playerId)) return resultOf("forfeit", opponentId, game);
    return resultOf(losesByRemoval(game, opponentId) ? "walkover" : kindOf(game, playerId), opponentId, game);
  };
  return new Map(
    progress.entrants.map(({ playerId }) => [
      playerId,
      gamesOf(playerId).map((game) => seenBy(playerId, game)),
    ]),
  );
}

export function isRemoved({ status }: Entry): boolean {
  return status === "removed";
}

/**
 * The results where everybody meets everybody. `walkovers` says how many of a pairing's games that never began go to
 * its first player. Every game with a removed player goes to the other, so it does not matter who had met them by then.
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
