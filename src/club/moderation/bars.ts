// The list of who is barred. A bar outlives a deletion, so the list must not give away whose bar that is.

import { eq, sql } from "drizzle-orm";
import { bars } from "../../db/schema.js";
import type { Club } from "../club.js";
import { fingerprintOf } from "../fingerprint.js";
import { nameIn, usernameOf } from "../players/players.js";
import { isKnownIn, type Moderator, setBarred } from "./moderation.js";

export interface Bar {
  /** Stands for the bar in menus and buttons, in place of the person's id. */
  readonly key: string;
  /** Null for somebody who has had their data deleted since they were barred, and has not played again. */
  readonly playerId: string | null;
  /** Also null for somebody who has never played. */
  readonly name: string | null;
  readonly username: string | null;
  readonly since: number | null;
}

function keyOf({ serverId, userId }: typeof bars.$inferSelect): string {
  return fingerprintOf(`${serverId} ${userId}`).slice(0, 12);
}

/** Latest first. */
export async function barsIn({ db }: Club, serverId: string): Promise<Bar[]> {
  const { userId, since } = bars;
  const rows = await db
    .select({
      bar: bars,
      name: nameIn(serverId, userId),
      username: usernameOf(userId),
      isKnown: isKnownIn(serverId, userId),
    })
    .from(bars)
    .where(eq(bars.serverId, serverId))
    .orderBy(sql`${since} desc nulls last`, userId);
  return rows.map(({ bar, isKnown, ...names }) => ({
    ...names,
    key: keyOf(bar),
    playerId: isKnown ? bar.userId : null,
    since: bar.since,
  }));
}

/** Does nothing if that bar has been lifted already. */
export async function liftBar(club: Club, moderator: Moderator, key: string): Promise<void> {
  const all = await club.db.select().from(bars).where(eq(bars.serverId, moderator.place.serverId));
  const bar = all.find((each) => keyOf(each) === key);
  if (bar) await setBarred(club, moderator, bar.userId, { barred: false });
}
