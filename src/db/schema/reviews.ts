import { integer, jsonb, pgTable, text } from "drizzle-orm/pg-core";
import { dueIndex, instant, shardKey } from "./columns.js";
import { games } from "./games.js";

export const reviews = pgTable(
  "reviews",
  {
    gameId: text()
      .primaryKey()
      .references(() => games.id),
    /** The verdict on each move, as of the latest search. */
    moves: jsonb().notNull(),
    /** What is known of each position, for the next search to go on from. Null in a review made by release 0.1. */
    findings: jsonb(),
    searchedMs: integer().notNull().default(0),
    /** Its game's, so that each process deepens the reviews of its own servers. */
    shardKey: shardKey().default(0),
    deepenAt: instant(),
  },
  (table) => [dueIndex("reviews_deepen_due", table.deepenAt)],
);
