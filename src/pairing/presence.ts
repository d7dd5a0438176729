import type { Entry, Progress, TournamentGame } from "./progress.js";

// Who was really there. If a game's first mover never comes, the game does not show whether the second player did.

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

/** Whether the entrant has moved or clicked after `since`. Pausing, leaving and coming back count as clicks. */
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
 * The walkovers whose winners have not been seen since, and so may have been absent too. A walkover against somebody
 * who never came at all is not in doubt, because other players get that same point without a game.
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

/** The tournament as if the winners of these games had missed them too, and so had got no later byes. */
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
