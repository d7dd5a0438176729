import { check, integer, pgTable, text } from "drizzle-orm/pg-core";
import { instant, isOneOf, shardKey } from "./columns.js";
import { playerId } from "./players.js";

/** "refused" is off, because Discord refused the last direct message. */
export const REMINDER_STATES = ["off", "on", "refused"] as const;

/** Each person's latest run of days with a solved daily puzzle. club/streaks/days.ts has the rules. */
export const streaks = pgTable(
  "streaks",
  {
    playerId: playerId().primaryKey(),
    days: integer().notNull(),
    /** The longest of their earlier streaks. */
    bestBefore: integer().notNull(),
    beganAt: instant().notNull(),
    solvedAt: instant().notNull(),
    /** The last day on which a solved puzzle continues the streak, counted as in club/times/calendar.ts. */
    dueDay: integer().notNull(),
    /** The zone and the shard of their latest solve. That shard's outages excuse their days. */
    timeZone: text().notNull(),
    shardKey: shardKey(),
    reminder: text({ enum: REMINDER_STATES }).notNull().default("off"),
    /** Their locale in Discord when they asked for reminders. */
    locale: text(),
  },
  (table) => [check("streaks_reminder", isOneOf(table.reminder, REMINDER_STATES))],
);
