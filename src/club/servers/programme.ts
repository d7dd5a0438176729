// A server's programme, as its parts see it. club/programme/ decides when each part may post.

import { eq } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { programmes } from "../../db/schema.js";
import type { Club } from "../club.js";
import { addMessages, type NewMessage } from "../messages/messages.js";

export type Programme = typeof programmes.$inferSelect;

export async function loadProgramme(db: Db, serverId: string): Promise<Programme | null> {
  return (await db.select().from(programmes).where(eq(programmes.id, serverId)))[0] ?? null;
}

/** Asks for a kept message in the programme's channel. Its options get the server's `locale`. */
export function addProgrammePost(
  { db, now }: Club,
  { id: serverId, shardKey, channelId, locale }: Programme,
  { options, ...post }: Pick<NewMessage, "id" | "subject" | "view" | "options">,
): Promise<void> {
  return addMessages(db, {
    ...{ serverId, shardKey, channelId, dueAt: now() },
    ...{ ...post, options: { ...options, locale } },
  });
}
