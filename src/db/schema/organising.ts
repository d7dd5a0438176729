import { boolean, integer, text } from "drizzle-orm/pg-core";
import { instant } from "./columns.js";

export const CANCEL_REASONS = [
  "called-off",
  "too-few",
  "never-started",
  "bot-removed",
  "channel",
  "channel-deleted",
] as const;
export const HOLD_REASONS = ["boards", "outage"] as const;
export const SERIES_ENDS = ["idle", "channel"] as const;

/** The columns of a tournament that concern its organiser, and not its games. */
export const organisingColumns = () => ({
  name: text(),
  description: text(),
  /** The channel that the server must allow: its own, or its thread's parent. Null in rows of 0.1.0. */
  homeChannelId: text(),
  /** The number of rounds that the organiser chose. The start may cut `rounds` down to suit the field. */
  askedRounds: integer(),
  startsAt: instant(),
  /** The zone in which its start was typed. */
  timeZone: text(),
  /** When to remind the entrants of `startsAt`. Null once that is done. */
  remindAt: instant(),
  /** Without `startsAt`, it is cancelled if nobody has pressed Start by then. */
  expiresAt: instant(),
  /** Why it did not start at its time, and waits for Start instead. */
  holdReason: text({ enum: HOLD_REASONS }),
  /** Null in a tournament that 0.1.0 cancelled. */
  cancelReason: text({ enum: CANCEL_REASONS }),
  weekly: boolean().notNull().default(false),
  /** The start whose weekday and local hour the series keeps. */
  weeklyFrom: instant(),
  /** How many tournaments of its series in a row before this one had no entrant. */
  idleWeeks: integer().notNull().default(0),
  /** The tournament that followed this one. */
  nextId: text(),
  /** Why the series stopped by itself after this one. */
  seriesEnd: text({ enum: SERIES_ENDS }),
});
