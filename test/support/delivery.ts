import { and, eq, min } from "drizzle-orm";
import { messages, notices } from "../../src/db/schema.js";

/** The kept messages of a subject, such as "game:ID", or only those of one view. */
export function keptOf(bot, subject, view = undefined) {
  return bot.db
    .select()
    .from(messages)
    .where(and(eq(messages.subject, subject), view && eq(messages.view, view)));
}

/** When a subject's next notice is due, or null if none is. */
export async function noticeDueAt(bot, subject) {
  return (
    await bot.db
      .select({ at: min(notices.dueAt) })
      .from(notices)
      .where(eq(notices.subject, subject))
  )[0].at;
}
