import { endOf } from "../../../club/streaks/days.js";
import { noteRefusedReminder, timeToSend } from "../../../club/streaks/reminders.js";
import { loadStreak } from "../../../club/streaks/stored.js";
import type { TopicOf } from "../job.js";
import { reminderWelcomeView, streakReminderView } from "./views.js";

/** A streak's reminders go only by DM, because the bot adds no message to a server's channel for them. */
export const streakTopic: TopicOf = async ({ club, renderOptions }, playerId, notice) => {
  const streak = await loadStreak(club.db, playerId);
  const at = streak && timeToSend(streak, notice, club.now());
  if (!streak || at === null) return null;
  const render = renderOptions.forAudience({ language: notice.language, locale: streak.locale ?? "en-US" });
  return {
    stillTrue: () => true,
    ...(at > club.now() && { holdUntil: at }),
    route: () => ({ channels: [], direct: true }),
    view: () =>
      notice.kind === "welcome"
        ? reminderWelcomeView(render)
        : streakReminderView(render, streak.days, endOf(streak)),
    onDirectRefused: () => noteRefusedReminder(club, playerId),
  };
};
