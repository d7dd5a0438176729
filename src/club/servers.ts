import { and, eq, inArray, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { type Db, subquery } from "../db/database.js";
import { bars, servers } from "../db/schema.js";
import { succeed } from "../kalah/result.js";
import { DEFAULT_RULES } from "../kalah/rules.js";
import type { Club, Place } from "./club.js";
import { type Outcome, refuse } from "./refusal.js";

export type Settings = Omit<typeof servers.$inferSelect, "id" | "shardKey" | "locale">;

const DEFAULTS: Settings = {
  language: null,
  rules: DEFAULT_RULES,
  channelIds: [],
  threads: false,
  season: 1,
  puzzleChannelId: null,
  puzzleAt: null,
};

export async function settingsOf(db: Db, serverId: string | null): Promise<Settings> {
  if (serverId === null) return DEFAULTS;
  return (await db.select().from(servers).where(eq(servers.id, serverId)))[0] ?? DEFAULTS;
}

export async function meetServer(db: Db, { serverId, shardKey, locale }: Place): Promise<void> {
  if (serverId !== null)
    await db.insert(servers).values({ id: serverId, shardKey, locale }).onConflictDoNothing();
}

export async function changeSettings(
  { db }: Club,
  place: Place & { serverId: string },
  change: (settings: Settings) => Partial<Settings>,
): Promise<Settings> {
  return db.transaction(async (tx) => {
    await meetServer(tx, place);
    const here = eq(servers.id, place.serverId);
    const [before = DEFAULTS] = await tx.select().from(servers).where(here).for("no key update");
    const changed = change(before);
    await tx
      .update(servers)
      .set({ ...changed, locale: place.locale })
      .where(here);
    return { ...before, ...changed };
  });
}

/** The settings under which a game may be played here, if one may. A thread counts as its channel. */
export async function venueAt(db: Db, place: Place): Promise<Outcome<Settings & { threaded: boolean }>> {
  const settings = await settingsOf(db, place.serverId);
  const { channelIds, threads } = settings;
  if (channelIds.length > 0 && !channelIds.some((id) => id === place.channelId || id === place.parentId)) {
    return refuse("channel-not-allowed", { channelIds });
  }
  return succeed({ ...settings, threaded: threads && place.maySend && place.parentId === null });
}

export async function anyBarred(db: Db, serverId: string | null, userIds: string[]): Promise<boolean> {
  if (serverId === null) return false;
  return (await db.$count(bars, and(eq(bars.serverId, serverId), inArray(bars.userId, userIds)))) > 0;
}

export function languageOf(serverId: SQLWrapper): SQL<string | null> {
  return subquery(sql`(select s.language from servers s where s.id = ${serverId})`);
}
