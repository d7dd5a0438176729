import { and, eq, getTableColumns, isNotNull, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { batchedById } from "../../db/batch.js";
import { type Db, isAny, placeholders, prepared, subquery } from "../../db/database.js";
import { bars, memberships, servers } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import type { Club, Place } from "../club.js";
import { publish } from "../events.js";
import { type BoardStyle, DEFAULT_STYLE } from "../players/styles.js";
import { defaultsOf } from "../queries.js";
import { type ClubResult, refuse } from "../refusal.js";
import { settingsChanged } from "./events.js";
import { suspectTrouble } from "./troubles.js";

export const DEFAULT_SETTINGS = defaultsOf(getTableColumns(servers));

export type ServerSettings = typeof DEFAULT_SETTINGS;

const params = placeholders("id", "shardKey", "locale");

const selectServer = prepared("server", (db) => db.select().from(servers).where(eq(servers.id, params.id)));

export async function loadServer(db: Db, id: string): Promise<typeof servers.$inferSelect | undefined> {
  return (await selectServer(db, { id }))[0];
}

export async function settingsOf(db: Db, id: string | null): Promise<ServerSettings> {
  return id === null ? DEFAULT_SETTINGS : ((await loadServer(db, id)) ?? DEFAULT_SETTINGS);
}

const insertServer = prepared("upsert_server", (db) =>
  db.insert(servers).values(params).onConflictDoNothing(),
);

export async function upsertServer(db: Db, { serverId: id, shardKey, locale }: Place): Promise<void> {
  if (id !== null) await insertServer(db, { id, shardKey, locale });
}

export async function changeSettings(
  club: Club,
  place: Place & { serverId: string },
  change: (settings: ServerSettings) => Partial<ServerSettings>,
): Promise<ServerSettings> {
  return club.db.transaction(async (tx) => {
    await upsertServer(tx, place);
    const here = eq(servers.id, place.serverId);
    const [before = DEFAULT_SETTINGS] = await tx.select().from(servers).where(here).for("no key update");
    const changed = change(before);
    await tx
      .update(servers)
      .set({ ...changed, locale: place.locale })
      .where(here);
    await publish(club, tx, settingsChanged, place);
    return { ...before, ...changed };
  });
}

/** `stored` is false for a server that has no row yet. */
export type PlaySettings = ServerSettings & { readonly threaded: boolean; readonly stored: boolean };

/**
 * The server's settings, or a refusal if games are not allowed here. A thread counts as its parent channel.
 * Where a setting gets in the way, that is noted for the server's managers.
 */
export async function settingsForPlay(db: Db, place: Place): Promise<ClubResult<PlaySettings>> {
  const settings = await settingsOf(db, place.serverId);
  const { channelIds, threads } = settings;
  if (!allowsGames(settings, place)) {
    await suspectTrouble(db, { serverId: place.serverId, channelId: "" }, "channels");
    return refuse("channel-not-allowed", { channelIds });
  }
  if (threads && place.threads === "forbidden") await suspectTrouble(db, place, "threads");
  return succeed({
    ...settings,
    threaded: threads && place.threads === "allowed",
    stored: settings !== DEFAULT_SETTINGS,
  });
}

export function allowsGames(
  { channelIds }: ServerSettings,
  { channelId, parentId }: Pick<Place, "channelId" | "parentId">,
): boolean {
  return channelIds.length === 0 || channelIds.some((id) => id === channelId || id === parentId);
}

const selectBars = prepared("bars", (db) =>
  db
    .select()
    .from(bars)
    .where(and(eq(bars.serverId, params.id), isAny(bars.userId, "userIds"))),
);

export async function barredAmong(db: Db, id: string | null, userIds: string[]): Promise<string[]> {
  return id === null ? [] : (await selectBars(db, { id, userIds })).map(({ userId }) => userId);
}

export async function anyBarred(db: Db, id: string | null, userIds: string[]): Promise<boolean> {
  return (await barredAmong(db, id, userIds)).length > 0;
}

export function serverLanguage(serverId: SQLWrapper): SQL<string | null> {
  return subquery(sql`(select s.language from servers s where s.id = ${serverId})`);
}

export function serverStyle(serverId: SQLWrapper): SQL<BoardStyle> {
  return subquery(
    sql`coalesce((select s.board_style from servers s where s.id = ${serverId}), ${DEFAULT_STYLE})`,
  );
}

const loadRemoval = batchedById("removals", (db) =>
  db
    .select({ id: memberships.id })
    .from(memberships)
    .where(and(isAny(memberships.id, "ids"), isNotNull(memberships.forgetAt))),
);

export async function isRemovedFrom(db: Db, id: string): Promise<boolean> {
  return (await loadRemoval(db, id)) !== null;
}
