import { index, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { playerId } from "./players.js";
import { tournamentId } from "./tournaments.js";

export const TOURNAMENT_NOTICES = ["absent", "roll-call", "removed", "barred"] as const;

/** What an entrant has yet to be told. A row goes once it is sent. */
export const tournamentNotices = pgTable(
  "tournament_notices",
  {
    tournamentId: tournamentId(),
    playerId: playerId().notNull(),
    kind: text({ enum: TOURNAMENT_NOTICES }).notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.tournamentId, table.playerId, table.kind] }),
    index("tournament_notices_player").on(table.playerId),
  ],
);
