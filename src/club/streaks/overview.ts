import type { Club } from "../club.js";
import { type Preferences, preferencesOf } from "../players/preferences.js";
import { endOf, hasSolvedToday, lastEvening } from "./days.js";
import { loadStreak } from "./stored.js";
import { type Streak, streakFrom } from "./streaks.js";

/** What the streak's own screen shows. */
export interface StreakOverview extends Streak, Pick<Preferences, "alerts" | "unnamed"> {
  /** Null unless a streak is running. */
  readonly running: {
    readonly solvedToday: boolean;
    readonly endsAt: number;
    readonly remindAt: number;
  } | null;
}

export async function overviewOf(club: Club, playerId: string): Promise<StreakOverview> {
  const now = club.now();
  const [stored, { alerts, unnamed }] = await Promise.all([
    loadStreak(club.db, playerId),
    preferencesOf(club, playerId),
  ]);
  const streak = streakFrom(stored, now);
  const running =
    stored && streak.days > 0
      ? {
          solvedToday: hasSolvedToday(stored, now),
          endsAt: endOf(stored),
          remindAt: lastEvening(stored).since,
        }
      : null;
  return { ...streak, alerts, unnamed, running };
}
