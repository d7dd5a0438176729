import { boolean, index, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { instant } from "./columns.js";
import { playerId } from "./players.js";
import { tournamentId } from "./tournaments.js";

export const TOURNAMENT_NOTICES = [
  ...(["name", "start", "clock", "length"] as const),
  ...(["reminder", "started-early", "held", "cancelled", "series-ended"] as const),
  ...(["absent", "roll-call", "removed", "barred"] as const),
] as const;

/** What an entrant has yet to be told. A row goes once it is sent. */
export const tournamentNotices = pgTable(
  "tournament_notices",
  {
    tournamentId: tournamentId(),
    playerId: playerId().notNull(),
    kind: text({ enum: TOURNAMENT_NOTICES }).notNull(),
    /** New each time that it is queued, so that sending one change does not settle the next. */
    occasion: text().notNull(),
    queuedAt: instant().notNull(),
    /** Whether to try a DM, because the channel has refused it. */
    direct: boolean().notNull().default(false),
    /** When to try again, once every way to send it has been refused. */
    retryAt: instant(),
  },
  (table) => [
    primaryKey({ columns: [table.tournamentId, table.playerId, table.kind] }),
    index("tournament_notices_player").on(table.playerId),
  ],
);
