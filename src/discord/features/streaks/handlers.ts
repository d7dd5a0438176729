import { setUnnamed } from "../../../club/daily/post.js";
import { overviewOf } from "../../../club/streaks/overview.js";
import { setReminder } from "../../../club/streaks/reminders.js";
import type { Context } from "../../interactions/context.js";
import { inPlace, type Reply } from "../../interactions/reply.js";
import type { PermittedHandlers } from "../permitted.js";
import { streakView } from "./views.js";

async function showStreak(context: Context, justAsked: boolean = false): Promise<Reply> {
  const streak = await overviewOf(context.club, context.person.id);
  return inPlace(context, (render) => streakView(render, streak, justAsked));
}

export const handlers = {
  // The puzzle or the profile that has this button stays as it is.
  streak: (context) => showStreak({ ...context, message: null }),
  "streak-remind": async (context, on) => {
    await setReminder(context.club, context.person.id, on > 0, context.locale);
    return showStreak(context, on > 0);
  },
  "streak-unnamed": async (context, on) => {
    await setUnnamed(context.club, context.person, on > 0);
    return showStreak(context);
  },
} satisfies Partial<PermittedHandlers>;
