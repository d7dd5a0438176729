// A server's programme, as its parts see it. club/programme/ decides when each part may post.

import { and, eq } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { programmes } from "../../db/schema.js";
import { type Club, MINUTE } from "../club.js";
import { addMessages, type NewMessage, UNHURRIED_POSTS } from "../messages/messages.js";
import { dayIn, timeOn } from "../times/calendar.js";

export type Programme = typeof programmes.$inferSelect;

/** What `addProgrammePost` adds to a message's options. */
export interface PostOptions {
  readonly locale: string;
  /** A post that Discord has not taken by then is given up, so that it cannot add to another day's two. */
  readonly postBy?: number;
}

const LAST_HOUR = 23;
/** A post that somebody asks for late at night still gets this long. */
const TIME_TO_POST = 15 * MINUTE;

/** Null unless a manager has started it, and it has not been stopped since. */
export async function loadProgramme(db: Db, serverId: string): Promise<Programme | null> {
  const running = and(eq(programmes.id, serverId), programmes.running);
  return (await db.select().from(programmes).where(running))[0] ?? null;
}

/** Asks for a kept message in the programme's channel. Its options get those of `PostOptions`. */
export function addProgrammePost(
  { db, now }: Club,
  { id: serverId, shardKey, channelId, locale, timeZone }: Programme,
  { options, ...post }: Pick<NewMessage, "id" | "subject" | "view" | "options">,
): Promise<void> {
  const postBy = Math.max(timeOn(timeZone, dayIn(timeZone, now()), LAST_HOUR), now() + TIME_TO_POST);
  return addMessages(db, {
    ...{ serverId, shardKey, channelId, lane: UNHURRIED_POSTS, dueAt: now() },
    ...{ ...post, options: { ...options, locale, postBy } },
  });
}
