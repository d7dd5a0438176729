import { boolean, check, integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { instant, isOneOf } from "./columns.js";
import { servers } from "./servers.js";

/**
 * What has stopped working, most urgent first. "puzzle" stands for any post of the server's programme, and "picture"
 * means that a board went without its picture.
 */
export const TROUBLE_KINDS = [
  "channels",
  "tournament",
  "puzzle",
  "board",
  "alert",
  "picture",
  "threads",
  "roles",
] as const;

/** What a server's managers should be told, unless it has been mended by the time that one comes by. */
export const troubles = pgTable(
  "troubles",
  {
    serverId: text()
      .notNull()
      .references(() => servers.id, { onDelete: "cascade" }),
    kind: text({ enum: TROUBLE_KINDS }).notNull(),
    /** Empty if it concerns the whole server. */
    channelId: text().notNull(),
    /** When it last happened. Null if it is only suspected. */
    at: instant(),
    /** Discord's error code, if it refused a request. */
    code: integer(),
    told: boolean().notNull().default(false),
  },
  (table) => [
    primaryKey({ columns: [table.serverId, table.kind, table.channelId] }),
    check("troubles_kind", isOneOf(table.kind, TROUBLE_KINDS)),
  ],
);
