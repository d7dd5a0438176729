import { bigint, index, integer, pgTable, text } from "drizzle-orm/pg-core";
import { dueIndex, instant } from "./columns.js";
import { tournamentId } from "./tournaments.js";

/** The messages about a tournament that are kept up to date, each by itself. */
export const tournamentCopies = pgTable(
  "tournament_copies",
  {
    /** The latest announcement of the result has its tournament's id, and any other row its message's. */
    id: text().primaryKey(),
    tournamentId: tournamentId(),
    /** A "dropped" copy is edited once more, and a "correction" follows a podium whose message is unknown. */
    kind: text({ enum: ["copy", "dropped", "podium", "correction"] }).notNull(),
    serverId: text(),
    shardKey: bigint({ mode: "number" }).notNull(),
    channelId: text().notNull(),
    /** Null until it is posted. */
    messageId: text(),
    /** A hash of what the message shows, if that is known. */
    shown: text(),
    dueAt: instant(),
    failures: integer().notNull().default(0),
  },
  (table) => [
    index("tournament_copies_tournament").on(table.tournamentId),
    dueIndex("tournament_copies_due", table.dueAt),
  ],
);
