import type { Club, Place } from "../club.js";

export interface Streak {
  /** 0 if it has ended. */
  readonly days: number;
  readonly best: number;
  /** Whether the person has asked for reminders. */
  readonly reminds: boolean;
}

/** The zone in which a person's days begin: their own, else that of the programme in this server, else UTC. */
export async function zoneOf(_club: Club, _playerId: string, _serverId: string | null): Promise<string> {
  return "UTC";
}

/** Counts a daily puzzle that the person has just solved. The caller's transaction has locked the player. */
export async function extendStreak(_club: Club, _playerId: string, _place: Place): Promise<Streak> {
  return { days: 1, best: 1, reminds: false };
}

export async function streakOf(_club: Club, _playerId: string): Promise<Streak> {
  return { days: 0, best: 0, reminds: false };
}

/** The longest running streaks of these people, longest first. */
export async function longestStreaks(
  _club: Club,
  _playerIds: readonly string[],
  _limit: number,
): Promise<{ readonly playerId: string; readonly days: number }[]> {
  return [];
}
