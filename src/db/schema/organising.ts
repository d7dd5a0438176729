import { boolean, text } from "drizzle-orm/pg-core";
import { instant } from "./columns.js";

/** The columns of a tournament that concern its organiser, and not its games. */
export const organisingColumns = () => ({
  name: text(),
  description: text(),
  startsAt: instant(),
  /** The zone in which its start was typed. */
  timeZone: text(),
  weekly: boolean().notNull().default(false),
  /** When its entrants are to be told what is in `tournament_notices`. */
  noticeAt: instant(),
});
