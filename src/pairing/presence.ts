import { resumesAt } from "./outages.js";
import { gamesByPlayer } from "./own-games.js";
import { type Entry, isPlaying, type Progress, type TournamentGame } from "./progress.js";

// Who was really there. If a game's first mover never comes, the game does not show whether the second player did.

function whoMovedIn({ firstId, secondId, movers }: TournamentGame): string[] {
  return [firstId, secondId].slice(0, movers);
}

/** Those who have made a move or said that they are there. */
export function whoTurnedUp(progress: Progress): Set<string> {
  const gamesOf = gamesByPlayer(progress);
  const turnedUp = ({ playerId, answeredAt }: Entry): boolean =>
    answeredAt !== null || gamesOf(playerId).some((game) => whoMovedIn(game).includes(playerId));
  return new Set(progress.entrants.filter(turnedUp).map(({ playerId }) => playerId));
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
  const gamesOf = gamesByPlayer(progress);
  const byId = new Map(entrants.map((entry) => [entry.playerId, entry]));
  return unattended.filter(({ firstId, secondId, startedAt }) => {
    const winner = byId.get(secondId);
    const wasRival = turnedUp.has(firstId) && byId.get(firstId)?.status !== "removed";
    return winner && wasRival && !wasSeenSince(winner, gamesOf(secondId), startedAt);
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

export interface Recall {
  /** The players who have not said that they are back. */
  readonly awayIds: readonly string[];
  /** Whether they are half of the players or more. Playing on would then hand the tournament to whoever is awake. */
  readonly deserted: boolean;
}

/** The players who are asked whether they are back from a long outage, and those of them who have yet to say so. */
export function answersToRecall({ entrants, recalledAt }: Progress): { asked: number; awayIds: string[] } {
  const asked = entrants.filter(isPlaying);
  const awayIds = asked
    .filter(({ answeredAt, statusAt }) => Math.max(answeredAt ?? 0, statusAt ?? 0) < (recalledAt ?? 0))
    .map(({ playerId }) => playerId);
  return { asked: asked.length, awayIds };
}

/** Who is missing when the recess after a long outage is over. At any other time, nobody is. */
export function recallOf(progress: Progress, now: number): Recall {
  const { outages, recalledAt, closed } = progress;
  if (recalledAt === null || closed || now < resumesAt(outages)) return { awayIds: [], deserted: false };
  const { asked, awayIds } = answersToRecall(progress);
  return { awayIds, deserted: awayIds.length > 0 && 2 * awayIds.length >= asked };
}
