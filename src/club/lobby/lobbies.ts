// A server has one posted lobby. A new one is a kept message too, which takes over once Discord has accepted it.

import { and, eq, isNotNull, isNull, ne, or, type SQL, sql } from "drizzle-orm";
import { type Db, placeholders, prepared, textArray } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { messages } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { type Club, type Place, SECOND, shardKeyOf } from "../club.js";
import type { GameRow } from "../games/record.js";
import { addMessages, forgetMessages, type KeptMessage, touched } from "../messages/messages.js";
import { type ClubResult, refuse } from "../refusal.js";
import type { InServer, ServerFacts } from "../servers/events.js";
import { allowsGames, settingsOf } from "../servers/servers.js";
import { subjectIn, subjectOf } from "../subjects.js";

export interface LobbyOptions {
  /** The parent channel, if the lobby is in a thread. */
  readonly parentId: string | null;
  /** Whether the bot posted it unasked, on being added to the server. */
  readonly welcome: boolean;
  /** The server's locale in Discord, used unless it has chosen a language. */
  readonly locale: string;
  /** Whether it was posted in place of a buried lobby, and not at anybody's request. */
  readonly lowered?: boolean;
  /** When a newer lobby took its place. */
  readonly retiredAt?: number;
}

/** What a manager is told of their server's lobby. */
export interface Lobby {
  readonly posted: KeptMessage | null;
  /** The channel in which Discord refused the last post or edit. */
  readonly refusedIn: string | null;
}

function lobbiesOf(serverId: string): SQL | undefined {
  return and(eq(messages.subject, subjectOf("lobby", serverId)), eq(messages.view, "lobby"));
}

const selectLobbies = prepared("load_lobbies", (db) =>
  db
    .select()
    .from(messages)
    .where(and(eq(messages.subject, sql.placeholder("subject")), eq(messages.view, "lobby"))),
);

/** The server's posted lobby, and any that is to take its place. */
export function loadLobbies(db: Db, serverId: string): Promise<KeptMessage[]> {
  return selectLobbies(db, { subject: subjectOf("lobby", serverId) });
}

export async function loadLobby(db: Db, serverId: string): Promise<Lobby> {
  const rows = await loadLobbies(db, serverId);
  return {
    posted: rows.find(({ messageId }) => messageId !== null) ?? null,
    refusedIn: rows.find(({ refused }) => refused)?.channelId ?? null,
  };
}

/** Asks the publisher for a new lobby, and returns its id. A second call with the same `occasion` posts no second one. */
export async function askToPost(
  { db, now }: Club,
  serverId: string,
  channelId: string,
  options: LobbyOptions,
  occasion: string,
): Promise<string> {
  const subject = subjectOf("lobby", serverId);
  const id = `${subject} ${occasion}`;
  await forgetMessages(
    db,
    and(lobbiesOf(serverId), isNull(messages.messageId), or(ne(messages.id, id), messages.refused)),
  );
  // All lobbies share one lane, so that they leave most of Discord's global rate limit to the boards.
  const site = { serverId, shardKey: shardKeyOf(serverId), channelId, lane: "lobbies" };
  await addMessages(db, { ...site, id, subject, view: "lobby", options, dueAt: now() });
  return id;
}

/** Asks for the lobby to be posted here, in place of any earlier one. */
export async function requestLobby(
  club: Club,
  place: Place & { serverId: string },
  occasion: string,
): Promise<ClubResult<null>> {
  const { serverId, locale, channelId, parentId } = place;
  const settings = await settingsOf(club.db, serverId);
  if (!allowsGames(settings, place))
    return refuse("channel-not-allowed", { channelIds: settings.channelIds });
  await askToPost(club, serverId, channelId, { parentId, welcome: false, locale }, occasion);
  return succeed(null);
}

export async function welcomeNewServers(club: Club, added: readonly ServerFacts[]): Promise<void> {
  for (const { id, locale, systemChannelId: channelId, joinedAt } of added) {
    if (channelId === null || !allowsGames(await settingsOf(club.db, id), { channelId, parentId: null }))
      continue;
    // A server that still has its lobby from before a removal gets that one back.
    if ((await club.db.$count(messages, lobbiesOf(id))) > 0) continue;
    const options = { parentId: null, welcome: true, locale: locale ?? "en-US" };
    await askToPost(club, id, channelId, options, `welcome ${joinedAt}`);
  }
}

/** This lobby has been posted, so every earlier one is to say that it is no longer updated. */
export async function retireOtherLobbies({ db, now }: Club, { id, serverId }: KeptMessage): Promise<void> {
  await db
    .update(messages)
    .set({
      ...touched(at(now())),
      view: "former-lobby",
      dueAt: now(),
      quietUntil: null,
      options: sql`${messages.options} || jsonb_build_object('retiredAt', ${now()}::bigint)`,
    })
    .where(and(lobbiesOf(serverId ?? ""), isNotNull(messages.messageId), ne(messages.id, id)));
}

/** A lobby outlasts any interaction, so it takes its server's locale from Discord's events. */
export async function followLocales({ db, now }: Club, described: readonly ServerFacts[]): Promise<void> {
  const latest = new Map(described.flatMap(({ id, locale }) => (locale === null ? [] : [[id, locale]])));
  await db
    .update(messages)
    .set({
      options: sql`${messages.options} || jsonb_build_object('locale', given.locale)`,
      ...touched(at(now())),
    })
    .from(
      sql`unnest(${textArray([...latest.keys()])}, ${textArray([...latest.values()])}) given (id, locale)`,
    )
    .where(
      sql`${messages.subject} = ${subjectIn("lobby", sql`given.id`)} and ${messages.options} ->> 'locale' <> given.locale`,
    );
}

export function forgetLobby({ db }: Club, { serverId }: { serverId: string }): Promise<void> {
  return forgetMessages(db, eq(messages.subject, subjectOf("lobby", serverId)));
}

/** The least time between two edits of a lobby. A channel's rate limit is shared with its boards. */
export const LOBBY_GAP = 10 * SECOND;

const params = placeholders("subject", "now");

// Many transactions touch one lobby. One that finds it stale already, or cannot get the advisory lock, writes
// nothing instead of waiting for the row. A stale lobby is drawn twice, and the second time shows those changes.
const touch = prepared("touch_lobby", (db) =>
  db
    .update(messages)
    .set(touched(sql`${params.now}::timestamptz`))
    .where(
      sql`${messages.subject} = ${params.subject} and ${messages.messageId} is not null
        and case when ${messages.stale} and ${messages.dueAt} is not null then false
        else pg_try_advisory_xact_lock(hashtextextended(${params.subject}::text, 0)) end`,
    ),
);

/** Marks a server's lobby as stale. It never waits for another caller, so it is outside the order of locks. */
export async function touchLobby({ db, now }: Club, { serverId }: InServer): Promise<void> {
  if (serverId !== null)
    await touch(db, { subject: subjectOf("lobby", serverId), now: new Date(now()).toISOString() });
}

/** A lobby lists only the games that have a shared board. */
export async function touchLobbyOfGame(
  club: Club,
  game: Pick<GameRow, "serverId" | "shared">,
): Promise<void> {
  if (game.shared) await touchLobby(club, game);
}
