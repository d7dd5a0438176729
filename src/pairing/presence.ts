import type { Entry, Progress, TournamentGame } from "./progress.js";

// A board on which the first mover never came does not show whether the second did.

function whoMovedIn({ firstId, secondId, movers }: TournamentGame): string[] {
  return [firstId, secondId].slice(0, movers);
}

/** Those who have made a move or said that they are there. */
export function whoTurnedUp({ entrants, games }: Progress): Set<string> {
  return new Set([
    ...games.flatMap(whoMovedIn),
    ...entrants.filter(({ answeredAt }) => answeredAt !== null).map(({ playerId }) => playerId),
  ]);
}

/** Whether they have moved or clicked since then. Pausing, leaving and coming back count as clicks. */
function wasSeenSince(
  { playerId, status, statusAt, answeredAt }: Entry,
  games: readonly TournamentGame[],
  since: number,
): boolean {
  const clickedAt = Math.max(answeredAt ?? 0, status === "absent" ? 0 : (statusAt ?? 0));
  const movedIn = (game: TournamentGame): boolean =>
    (game.endedAt ?? Infinity) > since && whoMovedIn(game).includes(playerId);
  return clickedAt > since || games.some(movedIn);
}

/**
 * The walkovers whose winners may have been as absent as their losers. One against somebody who never came at all
 * stands, because others get the same without a board.
 */
export function unclaimedGames(progress: Progress): TournamentGame[] {
  const { entrants, games } = progress;
  const unattended = games.filter(({ toClaim, outcome }) => toClaim && outcome !== null);
  if (unattended.length === 0) return [];
  const turnedUp = whoTurnedUp(progress);
  const byId = new Map(entrants.map((entry) => [entry.playerId, entry]));
  return unattended.filter(({ firstId, secondId, startedAt }) => {
    const winner = byId.get(secondId);
    const wasRival = turnedUp.has(firstId) && byId.get(firstId)?.status !== "removed";
    return winner && wasRival && !wasSeenSince(winner, games, startedAt);
  });
}

/** The tournament as if these games' winners had missed them, and so had been paired no more. */
export function withoutWinnersOf(progress: Progress, unclaimed: readonly TournamentGame[]): Progress {
  const goneBy = (playerId: string, round: number): boolean =>
    unclaimed.some((game) => game.secondId === playerId && game.round <= round);
  return {
    ...progress,
    byes: progress.byes.filter(({ playerId, round }) => !goneBy(playerId, round)),
    entrants: progress.entrants.map((entry) =>
      entry.status === "playing" && goneBy(entry.playerId, Infinity) ? { ...entry, status: "absent" } : entry,
    ),
  };
}
