import type { SQL } from "drizzle-orm";
import type { LockStrength } from "drizzle-orm/pg-core";
import type { Db } from "../db/database.js";
import { challenges, games, players, servers, standings, tournaments } from "../db/schema.js";

/**
 * Every transaction locks rows in this order of tables, and within a table in order of key, so that two
 * cannot deadlock. An update or an upsert locks the rows that it writes, and so counts too.
 */
export const LOCK_ORDER = [challenges, games, tournaments, servers, players, standings] as const;

/** For rows that the transaction must hold before it goes on to a later table. */
export async function lockRows(
  tx: Db,
  table: Extract<(typeof LOCK_ORDER)[number], { id: unknown }>,
  where: SQL | undefined,
  strength: LockStrength = "no key update",
): Promise<void> {
  await tx.select({ id: table.id }).from(table).where(where).orderBy(table.id).for(strength);
}
