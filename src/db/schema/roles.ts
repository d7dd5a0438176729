import { pgTable, text } from "drizzle-orm/pg-core";
import { instant, shardKey } from "./columns.js";

export const roleSetups = pgTable("role_setups", {
  id: text().primaryKey(),
  shardKey: shardKey(),
  dueAt: instant(),
});

/** In foreign-key order. */
export const ROLE_TABLES = [roleSetups];
