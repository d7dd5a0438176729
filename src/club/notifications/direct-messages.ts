import { and, eq } from "drizzle-orm";
import { players } from "../../db/schema.js";
import type { Club } from "../club.js";

/** The player's direct-message channel with the bot, if one has been opened. */
export async function directChannelOf({ db }: Club, playerId: string): Promise<string | null> {
  const [row] = await db.select({ id: players.dmChannelId }).from(players).where(eq(players.id, playerId));
  return row?.id ?? null;
}

export async function keepDirectChannel({ db }: Club, playerId: string, dmChannelId: string): Promise<void> {
  await db.update(players).set({ dmChannelId }).where(eq(players.id, playerId));
}

/** Discord refused the DM, so use the channel from now on. */
export async function stopDirectAlerts({ db }: Club, playerId: string): Promise<void> {
  await db
    .update(players)
    .set({ alerts: "channel" })
    .where(and(eq(players.id, playerId), eq(players.alerts, "dm")));
}
