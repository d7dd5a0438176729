import { pgTable, text } from "drizzle-orm/pg-core";
import { instant, shardKey } from "./columns.js";

export const lobbies = pgTable("lobbies", {
  id: text().primaryKey(),
  shardKey: shardKey(),
  dueAt: instant(),
});

/** In foreign-key order. */
export const LOBBY_TABLES = [lobbies];
