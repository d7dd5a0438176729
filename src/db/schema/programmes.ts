import { boolean, integer, pgTable, text } from "drizzle-orm/pg-core";
import { dueIndex, instant, shardKey } from "./columns.js";

export const SEASON_LENGTHS = ["month", "quarter"] as const;

/** What the bot posts by itself in a server, and where. Its days are those of club/times/calendar.ts. */
export const programmes = pgTable(
  "programmes",
  {
    /** The server's id. */
    id: text().primaryKey(),
    shardKey: shardKey(),
    channelId: text().notNull(),
    /** The parent channel, if the programme is in a thread. */
    parentId: text(),
    /** The server's locale in Discord, used unless it has chosen a language. */
    locale: text().notNull(),
    timeZone: text().notNull(),
    /** False before the start and after a stop. The row then only remembers the manager's choices. */
    running: boolean().notNull().default(true),
    puzzle: boolean().notNull(),
    votes: boolean().notNull(),
    recap: boolean().notNull(),
    arena: boolean().notNull(),
    seasonLength: text({ enum: SEASON_LENGTHS }),
    /** When the season ends by itself. Null if only a manager ends it. */
    seasonEndsAt: instant(),

    /** When each slot was last used. These are instants, so that they still count after a change of zone. */
    morningAt: instant(),
    eveningAt: instant(),
    /** The day of the last puzzle, the Monday on which the last recap fell due, and the day of the last arena. */
    puzzleDay: integer().notNull().default(0),
    recapDay: integer().notNull().default(0),
    arenaDay: integer().notNull().default(0),
    /** The season whose podium waits for an evening. */
    podiumId: text(),

    /** When somebody last took part, to within an hour. Null while it is stopped, or the bot is not in the server. */
    activeAt: instant(),
    /** The first of the refusals since the last post that Discord took. */
    refusedSince: instant(),
    dueAt: instant(),
  },
  (table) => [dueIndex("programmes_due", table.dueAt)],
);
