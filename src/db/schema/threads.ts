import { boolean, index, integer, pgTable, text } from "drizzle-orm/pg-core";
import { dueIndex, instant, shardKey } from "./columns.js";
import { games } from "./games.js";

/**
 * The threads whose titles name a game's players. Threads from before this table have a row for each channel's
 * first game, so a row's channel may turn out not to be the bot's thread.
 */
export const threads = pgTable(
  "threads",
  {
    id: text().primaryKey(),
    gameId: text()
      .notNull()
      .references(() => games.id),
    /** The channel that it is in. Null for a thread from before this column. */
    parentId: text(),
    shardKey: shardKey(),
    /** Set once a player has had their data deleted. */
    renameAt: instant(),
    failures: integer().notNull().default(0),
    /** True while an archived thread is open only to be renamed. */
    reopened: boolean().notNull().default(false),
  },
  (table) => [index("threads_game").on(table.gameId), dueIndex("threads_rename_due", table.renameAt)],
);
