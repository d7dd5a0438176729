import { eq, getTableColumns, sql } from "drizzle-orm";
import { type Db, placeholders, prepared } from "../../db/database.js";
import { players, streaks } from "../../db/schema.js";
import type { Deadline } from "./days.js";

export type StoredStreak = typeof streaks.$inferSelect & Deadline;

/** The query must join the player. */
export const CURRENT_ZONE = sql<string>`coalesce(${players.timeZone}, ${streaks.timeZone})`;

export function selectStreaks(db: Db) {
  return db
    .select({ ...getTableColumns(streaks), currentZone: CURRENT_ZONE })
    .from(streaks)
    .innerJoin(players, eq(players.id, streaks.playerId));
}

const selectOne = prepared("streak", (db) =>
  selectStreaks(db).where(eq(streaks.playerId, sql.placeholder("playerId"))),
);

export async function loadStreak(db: Db, playerId: string): Promise<StoredStreak | null> {
  return (await selectOne(db, { playerId }))[0] ?? null;
}

const SAVED = placeholders("days", "bestBefore", "beganAt", "solvedAt", "dueDay", "timeZone", "shardKey");

/** Saves everything but the choice of a reminder. */
export const saveStreak = prepared("save_streak", (db) =>
  db
    .insert(streaks)
    .values({ playerId: sql.placeholder("playerId"), ...SAVED })
    .onConflictDoUpdate({ target: streaks.playerId, set: SAVED as object }),
);
