import { check, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { dueIndex, instant, isOneOf, shardKey } from "./columns.js";
import { games } from "./games.js";
import { playerId } from "./players.js";

/** "level" is the game that earned `players.bestLevel`. A long streak needs no row, as `streaks` keeps the best. */
export const GAME_MILESTONES = ["level", "chain", "comeback"] as const;
export type GameMilestone = (typeof GAME_MILESTONES)[number];

/** The game in which a person earned each milestone. It no longer counts once that game is voided. */
export const milestones = pgTable(
  "milestones",
  {
    playerId: playerId().notNull(),
    kind: text({ enum: GAME_MILESTONES }).notNull(),
    gameId: text()
      .notNull()
      .references(() => games.id),
  },
  (table) => [
    primaryKey({ columns: [table.playerId, table.kind] }),
    check("milestones_kind", isOneOf(table.kind, GAME_MILESTONES)),
  ],
);

/** The games just won that the engine has yet to check for a comeback. */
export const comebackChecks = pgTable(
  "comeback_checks",
  {
    id: text()
      .primaryKey()
      .references(() => games.id),
    shardKey: shardKey(),
    dueAt: instant().notNull(),
  },
  (table) => [dueIndex("comeback_checks_due", table.dueAt)],
);
