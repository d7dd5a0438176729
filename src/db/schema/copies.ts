import { index, pgTable, text } from "drizzle-orm/pg-core";
import { tournamentId } from "./tournaments.js";

/** The messages about a tournament that are kept up to date besides its live one. */
export const tournamentCopies = pgTable(
  "tournament_copies",
  {
    messageId: text().primaryKey(),
    tournamentId: tournamentId(),
    channelId: text().notNull(),
    kind: text({ enum: ["copy", "podium"] }).notNull(),
  },
  (table) => [index("tournament_copies_tournament").on(table.tournamentId)],
);
