import { and, eq, inArray, isNull, ne, sql } from "drizzle-orm";
import { type Db, textArray } from "../../db/database.js";
import { shardKeyFrom } from "../../db/schema/columns.js";
import { lobbies, memberships } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { type Club, HOUR, type Place } from "../club.js";
import { type ClubResult, refuse } from "../refusal.js";
import { allowsGames, settingsOf } from "../servers/servers.js";
import { TOUCHED } from "./touch.js";

// A server has one posted lobby. Whoever wants it posted says so here, and its job does the rest.

export type Lobby = typeof lobbies.$inferSelect;

/** A server as an event describes it. What the event does not say is null. */
export interface ServerFacts {
  readonly id: string;
  readonly locale: string | null;
  readonly systemChannelId: string | null;
  /** When the bot was added. */
  readonly joinedAt: number | null;
}

const NEWLY_ADDED = HOUR;

function atOnce(now: number): Pick<Lobby, "touched" | "quietUntil" | "dueAt" | "failures"> {
  return { touched: true, quietUntil: now, dueAt: now, failures: 0 };
}

export async function loadLobby(db: Db, serverId: string): Promise<Lobby | null> {
  return (await db.select().from(lobbies).where(eq(lobbies.id, serverId)))[0] ?? null;
}

/** Has the lobby posted here, in place of any earlier one. Repeating the `occasion` does nothing. */
export async function requestLobby(
  { db, now }: Club,
  place: Place & { serverId: string },
  occasion: string,
): Promise<ClubResult<null>> {
  const { serverId: id, shardKey, locale, channelId, parentId } = place;
  const settings = await settingsOf(db, id);
  if (!allowsGames(settings, place))
    return refuse("channel-not-allowed", { channelIds: settings.channelIds });
  const request = { locale, wanted: { channelId, parentId, welcome: false }, occasion, ...atOnce(now()) };
  await db
    .insert(lobbies)
    .values({ id, shardKey, ...request })
    .onConflictDoUpdate({ target: lobbies.id, set: request, setWhere: ne(lobbies.occasion, occasion) });
  return succeed(null);
}

/**
 * Has a welcome posted in those servers that the bot has just been added to. It must come before their
 * membership is recorded, as that is what tells them from the servers that every login announces.
 */
export async function welcomeNewServers({ db, now }: Club, announced: readonly ServerFacts[]): Promise<void> {
  for (const { id, locale, systemChannelId: channelId, joinedAt } of announced) {
    if (channelId === null || joinedAt === null || now() - joinedAt > NEWLY_ADDED) continue;
    if ((await db.$count(memberships, and(eq(memberships.id, id), isNull(memberships.forgetAt)))) > 0)
      continue;
    const wanted = { channelId, parentId: null, welcome: true };
    if (!allowsGames(await settingsOf(db, id), wanted)) continue;
    const request = { locale: locale ?? "en-US", wanted, occasion: `welcome ${joinedAt}`, ...atOnce(now()) };
    await db
      .insert(lobbies)
      .values({ id, shardKey: shardKeyFrom(id), ...request })
      .onConflictDoUpdate({
        target: lobbies.id,
        set: request,
        // A server that still has its lobby from before a removal gets that one back.
        setWhere: and(isNull(lobbies.posted), isNull(lobbies.wanted), ne(lobbies.occasion, request.occasion)),
      });
  }
}

/** A lobby outlasts any interaction, so it takes its server's locale from Discord's events. */
export async function followLocales({ db }: Club, announced: readonly ServerFacts[]): Promise<void> {
  const latest = new Map(announced.flatMap(({ id, locale }) => (locale === null ? [] : [[id, locale]])));
  await db
    .update(lobbies)
    .set({ locale: sql`given.locale`, ...TOUCHED })
    .from(
      sql`unnest(${textArray([...latest.keys()])}, ${textArray([...latest.values()])}) given (id, locale)`,
    )
    .where(sql`${lobbies.id} = given.id and ${lobbies.locale} <> given.locale`);
}

/** Tries again at once, because the bot may have regained its access. */
export async function resumeLobbies({ db, now }: Club, serverIds: string[]): Promise<void> {
  if (serverIds.length > 0) await db.update(lobbies).set(atOnce(now())).where(inArray(lobbies.id, serverIds));
}

export async function forgetLobby(tx: Db, serverId: string): Promise<void> {
  await tx.delete(lobbies).where(eq(lobbies.id, serverId));
}
