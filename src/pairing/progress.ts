// All that the rules need to know of a tournament. Its table and its next step follow from this alone.

import { endOfWait, type Stop, timeBetween } from "./outages.js";

/**
 * An "absent" entrant failed to turn up for a game. Like a paused or withdrawn one, they get no game until they return.
 */
export const ENTRANT_STATUSES = ["playing", "paused", "absent", "withdrawn", "removed"] as const;
export type EntrantStatus = (typeof ENTRANT_STATUSES)[number];

export interface Entry {
  readonly playerId: string;
  readonly status: EntrantStatus;
  /** When the status last changed, if that is known. */
  readonly statusAt: number | null;
  /** Whether they joined after the start. */
  readonly late: boolean;
  /** When the entrant last confirmed that they were there, which proves their presence as a move would. */
  readonly answeredAt: number | null;
}

export interface Pairing {
  /** In a format without rounds, the game's number. */
  readonly round: number;
  readonly firstId: string;
  readonly secondId: string;
}

export interface TournamentGame extends Pairing {
  readonly id: string;
  readonly startedAt: number;
  readonly endedAt: number | null;
  /** Null while the game runs, and if it ended without a result or was voided. */
  readonly outcome: "first" | "second" | "draw" | null;
  /** How many of its players have moved. */
  readonly movers: 0 | 1 | 2;
  /** Whether the game was played to its end. From some starts, that can happen before the second player has moved. */
  readonly endedOnBoard?: boolean;
  /** Whether its players agreed a draw. */
  readonly agreed?: boolean;
  /** Whether its loser resigned or ran out of time within the first few moves, or never came. */
  readonly givenUpEarly?: boolean;
  /** The player who did not make a first move in time, if any. */
  readonly noShowId: string | null;
  /** True if the first mover never came, so that the second player may have to show that they were there. */
  readonly toClaim: boolean;
}

/** A round in which a player had no opponent, worth `points` games. Zero points marks a return game that they missed. */
export interface Bye {
  readonly round: number;
  readonly playerId: string;
  readonly points: number;
}

export interface Progress {
  readonly twice: boolean;
  /** Null in a format without rounds. */
  readonly rounds: number | null;
  /** The latest round, or game number. */
  readonly round: number;
  /** An arena's games up to this number began under an earlier scoring, and keep it. */
  readonly oldScoringUpTo?: number;
  readonly startedAt: number | null;
  /** Null in a format with rounds. */
  readonly endsAt: number | null;
  /** True once no further game can count. */
  readonly closed: boolean;
  readonly rollCallEndsAt: number | null;
  readonly outages: readonly Stop[];
  /** Since when the players have been asked whether they are back from a long outage. Null once that is settled. */
  readonly recalledAt: number | null;
  /** How long a player has for a first move. */
  readonly noShowMs: number;
  /** Highest seed first, and late entries last. */
  readonly entrants: readonly Entry[];
  readonly games: readonly TournamentGame[];
  readonly byes: readonly Bye[];
}

export function isPlaying({ status }: Entry): boolean {
  return status === "playing";
}

export function playingIds(entrants: readonly Entry[]): Set<string> {
  return new Set(entrants.filter(isPlaying).map(({ playerId }) => playerId));
}

export function isRunning({ endedAt }: TournamentGame): boolean {
  return endedAt === null;
}

/** The players who want a game and have none here. */
export function idleIds({ entrants, games }: Pick<Progress, "entrants" | "games">): string[] {
  const idle = playingIds(entrants);
  for (const { firstId, secondId } of games.filter(isRunning))
    for (const playerId of [firstId, secondId]) idle.delete(playerId);
  return [...idle];
}

export function gamesPerPairing({ twice }: Progress): number {
  return twice ? 2 : 1;
}

/** When the last of these games ended, or zero if none has. */
export function latestEnd(games: readonly TournamentGame[]): number {
  return games.reduce((latest, { endedAt }) => Math.max(latest, endedAt ?? 0), 0);
}

/** How long a game's two first moves may take together. */
export function timeToTurnUp(noShowMs: number): number {
  return 2 * noShowMs;
}

/** The last moment at which a tournament with an end starts a game, so that both players have their time to turn up. */
export function lastStart(progress: Progress): number {
  return beforeEnd(progress, (length) => Math.min(timeToTurnUp(progress.noShowMs), length / 2));
}

/** The moment at which a tournament with an end has this much of its length left, not counting outages. */
export function beforeEnd(
  { outages, startedAt, endsAt }: Progress,
  left: (length: number) => number,
): number {
  const length = timeBetween(outages, startedAt ?? 0, endsAt ?? 0);
  return endOfWait(outages, startedAt ?? 0, Math.round(length - left(length)));
}

export function opponentIn({ firstId, secondId }: Pairing, playerId: string): string {
  return firstId === playerId ? secondId : firstId;
}
