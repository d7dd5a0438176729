// The reminder on the last evening of a streak. It is a notice whose occasion is the streak's due day.

import { and, eq, ne } from "drizzle-orm";
import { streaks } from "../../db/schema.js";
import { type Club, inTransaction } from "../club.js";
import { type NewNotice, type Notice, queueNotices } from "../notifications/outbox.js";
import { lockPlayers } from "../players/players.js";
import { subjectOf } from "../subjects.js";
import { hasSolvedToday, lastEvening } from "./days.js";
import { loadStreak, type StoredStreak } from "./stored.js";

/** "welcome" answers the opt-in, so that closed direct messages come to light before a streak depends on them. */
type Kind = "welcome" | "reminder";

function noticeOf({ playerId, shardKey, dueDay }: StoredStreak, kind: Kind): NewNotice {
  // The outbox sends one notice at a time to a channel, and each person's direct messages are a channel of their own.
  const site = { serverId: null, shardKey, channelId: playerId };
  return { subject: subjectOf("streak", playerId), kind, playerId, occasion: String(dueDay), site };
}

/** Queues the next reminder of those who want one. Once an evening has begun, its reminder is not queued again. */
export async function planReminders({ db, now }: Club, given: readonly StoredStreak[]): Promise<void> {
  const byTime = new Map<number, NewNotice[]>();
  for (const streak of given.filter(({ reminder }) => reminder === "on")) {
    const { since } = lastEvening(streak);
    if (since > now()) byTime.set(since, [...(byTime.get(since) ?? []), noticeOf(streak, "reminder")]);
  }
  for (const [dueAt, notices] of byTime) await queueNotices(db, notices, now(), dueAt);
}

/** Call this after a change of the person's zone, which may bring their evening forward. */
export async function replanReminder(club: Club, playerId: string): Promise<void> {
  const streak = await loadStreak(club.db, playerId);
  if (streak) await planReminders(club, [streak]);
}

/** `locale` is the person's own. It does nothing for somebody who has never solved a daily puzzle. */
export function setReminder(club: Club, playerId: string, on: boolean, locale: string): Promise<void> {
  return inTransaction(club, async (club, tx) => {
    await lockPlayers(tx, [playerId]);
    const reminder = on ? "on" : "off";
    const changed = await tx
      .update(streaks)
      .set({ reminder, locale: on ? locale : null })
      .where(and(eq(streaks.playerId, playerId), ne(streaks.reminder, reminder)))
      .returning({ playerId: streaks.playerId });
    const streak = on && changed.length > 0 && (await loadStreak(tx, playerId));
    if (!streak) return;
    await queueNotices(tx, [noticeOf(streak, "welcome")], club.now());
    await planReminders(club, [streak]);
  });
}

/** Refused messages count towards a ban of the whole bot, so no more are tried until the person asks again. */
export async function noteRefusedReminder({ db }: Club, playerId: string): Promise<void> {
  await db
    .update(streaks)
    .set({ reminder: "refused", locale: null })
    .where(and(eq(streaks.playerId, playerId), eq(streaks.reminder, "on")));
}

/** When a notice is to be sent, which may be in the past. Null if it no longer is. */
export function timeToSend(
  streak: StoredStreak,
  { kind, occasion, queuedAt }: Notice,
  now: number,
): number | null {
  if (streak.reminder !== "on") return null;
  if (kind === "welcome") return queuedAt;
  const { since, until } = lastEvening(streak);
  const isNeeded = occasion === String(streak.dueDay) && !hasSolvedToday(streak, Math.max(now, since));
  return isNeeded && now < until ? since : null;
}
