// A person's streak: the days in a row on which they finished a daily puzzle. Three misses count as solving
// it here, or else one hard puzzle would end a streak with nothing that they could do.

import { desc, eq, sql } from "drizzle-orm";
import { placeholders, prepared, textArray } from "../../db/database.js";
import { players, programmes, streaks } from "../../db/schema.js";
import type { Club, Place } from "../club.js";
import { afterSolve, endOf, type Run } from "./days.js";
import { withOngoingOutage } from "./outages.js";
import { planReminders } from "./reminders.js";
import { loadStreak, type StoredStreak, saveStreak, selectStreaks } from "./stored.js";

/** A streak of this length is a milestone. */
export const MILESTONE_DAYS = 30;

export interface Streak {
  /** 0 if it has ended. */
  readonly days: number;
  readonly best: number;
  /** Whether the person has asked for reminders. */
  readonly reminds: boolean;
  /** Whether their reminders were switched off because Discord refused a direct message. */
  readonly dmRefused: boolean;
  /** Whether this is the day on which they earned the milestone. */
  readonly isMilestone: boolean;
}

const params = placeholders("playerId", "serverId");

const selectZone = prepared("zone", (db) => {
  const own = db.select({ zone: players.timeZone }).from(players).where(eq(players.id, params.playerId));
  const here = db
    .select({ zone: programmes.timeZone })
    .from(programmes)
    .where(eq(programmes.id, params.serverId));
  const last = db
    .select({ zone: streaks.timeZone })
    .from(streaks)
    .where(eq(streaks.playerId, params.playerId));
  return db
    .select({ zone: sql<string | null>`coalesce(${own}, ${here}, ${last})` })
    .from(sql`(select 1) one`);
});

/**
 * The zone in which a person's days begin: their own, else that of the programme in this server, else that of their
 * latest solve, else UTC. So a reminder's button opens the same puzzle in a direct message as in their server.
 */
export async function zoneOf({ db }: Club, playerId: string, serverId: string | null): Promise<string> {
  return (await selectZone(db, { playerId, serverId }))[0]?.zone ?? "UTC";
}

function summaryOf({ days, bestBefore }: Run, reminder: StoredStreak["reminder"] | undefined): Streak {
  return {
    ...{ days, best: Math.max(days, bestBefore) },
    ...{ reminds: reminder === "on", dmRefused: reminder === "refused" },
    isMilestone: days === MILESTONE_DAYS && bestBefore < MILESTONE_DAYS,
  };
}

/** Counts a daily puzzle that the person has just finished. The caller's transaction has locked the player. */
export async function extendStreak(club: Club, playerId: string, place: Place): Promise<Streak> {
  const { db } = club;
  const { serverId, shardKey } = place;
  const zone = await zoneOf(club, playerId, serverId);
  const stored = await loadStreak(db, playerId);
  const before = stored && (await withOngoingOutage(club, { ...stored, currentZone: zone }));
  const after = { ...afterSolve(before, zone, club.now()), playerId, shardKey, timeZone: zone };
  await saveStreak(db, after);
  if (before) await planReminders(club, [{ ...before, ...after }]);
  return summaryOf(after, before?.reminder);
}

export function streakFrom(stored: StoredStreak | null, now: number): Streak {
  if (!stored) return { days: 0, best: 0, reminds: false, dmRefused: false, isMilestone: false };
  const streak = summaryOf(stored, stored.reminder);
  return now < endOf(stored) ? streak : { ...streak, days: 0, isMilestone: false };
}

export async function streakOf({ db, now }: Club, playerId: string): Promise<Streak> {
  return streakFrom(await loadStreak(db, playerId), now());
}

/** The longest running streaks of these people, longest first. */
export async function longestStreaks(
  { db, now }: Club,
  playerIds: readonly string[],
  limit: number,
): Promise<{ readonly playerId: string; readonly days: number }[]> {
  const rows = await selectStreaks(db)
    .where(sql`${streaks.playerId} = any (${textArray(playerIds)})`)
    .orderBy(desc(streaks.days), streaks.beganAt);
  const longest: { playerId: string; days: number }[] = [];
  for (const row of rows)
    if (longest.length < limit && now() < endOf(row))
      longest.push({ playerId: row.playerId, days: row.days });
  return longest;
}
