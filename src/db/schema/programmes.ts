import { boolean, pgTable, text } from "drizzle-orm/pg-core";
import { dueIndex, instant, shardKey } from "./columns.js";

/** What the bot posts by itself in a server, and where. */
export const programmes = pgTable(
  "programmes",
  {
    /** The server's id. */
    id: text().primaryKey(),
    shardKey: shardKey(),
    channelId: text().notNull(),
    /** The server's locale in Discord, used unless it has chosen a language. */
    locale: text().notNull(),
    timeZone: text().notNull(),
    puzzle: boolean().notNull(),
    votes: boolean().notNull(),
    recap: boolean().notNull(),
    arena: boolean().notNull(),
    /** When the season ends by itself. Null if only a manager ends it. */
    seasonEndsAt: instant(),
    dueAt: instant(),
  },
  (table) => [dueIndex("programmes_due", table.dueAt)],
);
