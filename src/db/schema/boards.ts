import { boolean, check, index, integer, jsonb, pgTable, text } from "drizzle-orm/pg-core";
import { BOARD_STYLES, boardStyle, instant, isOneOf, shardKey } from "./columns.js";
import { games, type ShownMove } from "./games.js";

/** The boards with one viewer, while they can be edited. A game's shared board is in the game's own row. */
export const boards = pgTable(
  "boards",
  {
    /** The message's id, or the interaction's if Discord never confirmed the reply. */
    id: text().primaryKey(),
    gameId: text()
      .notNull()
      .references(() => games.id),
    /** Not a foreign key, as an onlooker needs no record. Null once they have had their data deleted. */
    viewerId: text(),
    /** Where the board is, which need not be where its game is. */
    serverId: text(),
    channelId: text().notNull(),
    /** The game's, or the board's own if the game was found anywhere. */
    shardKey: shardKey(),
    style: boardStyle().notNull(),
    language: text().notNull(),
    textMode: boolean().notNull(),
    /** A move that waits for the viewer to confirm it. */
    preview: jsonb().$type<ShownMove>(),
    /** True for a former shared board, which is kept only until it has become a link to the new one. */
    moved: boolean().notNull().default(false),
    /** The version of the game that it shows. */
    version: integer().notNull(),
    /** Null after a restore, since a backup holds no tokens. */
    token: text(),
    /** When it has to say that it is no longer updated. */
    liveUntil: instant().notNull(),
    /** When it is next edited: at once if it is out of date, and otherwise at `liveUntil`. */
    dueAt: instant().notNull(),
  },
  (table) => [
    check("boards_style", isOneOf(table.style, BOARD_STYLES)),
    index("boards_game").on(table.gameId),
    index("boards_viewer").on(table.viewerId),
    index("boards_due").on(table.dueAt),
  ],
);
