import { and, eq, isNotNull, isNull, sql } from "drizzle-orm";
import { textArray } from "../../db/database.js";
import { shardKeyFrom } from "../../db/schema/columns.js";
import { memberships, messages } from "../../db/schema.js";
import { type Club, HOUR, inTransaction } from "../club.js";
import { publish } from "../events.js";
import { isOn, type Shard } from "../games/outages.js";
import { retryMessages } from "../messages/messages.js";
import { idsOf } from "../queries.js";
import { type ServerFacts, serversAdded, serversDescribed, serversRejoined } from "../servers/events.js";
import { KEPT_AFTER_REMOVAL, stopServers } from "./removal.js";

/** How many servers one statement handles, so that no statement takes long. */
const BATCH = 500;
const NEWLY_ADDED = HOUR;

function* batchesOf(ids: readonly string[]): Generator<string[]> {
  for (let start = 0; start < ids.length; start += BATCH) yield ids.slice(start, start + BATCH);
}

/** Records that the bot is in these servers. Where it is back after a removal, the deletion is called off. */
export async function recordJoined(club: Club, botId: string, serverIds: readonly string[]): Promise<void> {
  for (const ids of batchesOf([...new Set(serverIds)].sort())) {
    const returned = and(sql`${memberships.id} = any (${textArray(ids)})`, isNotNull(memberships.forgetAt));
    const back = await club.db.select().from(memberships).where(returned);

    await inTransaction(club, async (club, tx) => {
      if (back.length > 0) await publish(club, tx, serversRejoined, idsOf(back));
      await tx
        .insert(memberships)
        .select(
          sql`select id, ${shardKeyFrom(sql`id`)}, ${botId}::text, null::timestamptz, null::timestamptz from unnest(${textArray(ids)}) id`,
        )
        .onConflictDoUpdate({
          target: memberships.id,
          set: { botId, forgetAt: null },
          setWhere: sql`${memberships.forgetAt} is not null or ${memberships.botId} <> ${botId}`,
        });
      // What changed while the bot was away can be shown now.
      for (const { id } of back) await retryMessages(club, eq(messages.serverId, id));
    });
  }
}

/** Discord has announced these servers, as it does at every login and when the bot is added to one. */
export async function recordAnnounced(
  club: Club,
  botId: string,
  announced: readonly ServerFacts[],
): Promise<void> {
  const added: ServerFacts[] = [];
  for (const server of announced.filter(({ joinedAt }) => joinedAt && club.now() - joinedAt <= NEWLY_ADDED)) {
    const isMember = and(eq(memberships.id, server.id), isNull(memberships.forgetAt));
    if ((await club.db.$count(memberships, isMember)) === 0) added.push(server);
  }
  await publish(club, club.db, serversAdded, added);
  await recordJoined(club, botId, idsOf(announced));
  await publish(club, club.db, serversDescribed, announced);
}

/** The removal is recorded last, so that it is found again at the next start if the process dies before. */
export async function recordRemoved(club: Club, botId: string, serverIds: readonly string[]): Promise<void> {
  for (const ids of batchesOf(serverIds)) {
    await stopServers(club, ids);
    const forgetAt = club.now() + KEPT_AFTER_REMOVAL;
    await club.db
      .insert(memberships)
      .values(ids.map((id) => ({ id, shardKey: shardKeyFrom(id), botId, forgetAt })))
      .onConflictDoUpdate({ target: memberships.id, set: { forgetAt, downSince: null } });
  }
}

/** Given all the servers that a shard has now, records and returns those that the bot has been removed from. */
export async function recordShardServers(
  club: Club,
  botId: string,
  shard: Shard,
  serverIds: readonly string[],
): Promise<string[]> {
  const rows = await club.db
    .select({ id: memberships.id })
    .from(memberships)
    .where(and(eq(memberships.botId, botId), isNull(memberships.forgetAt), isOn(shard, memberships)));
  const present = new Set(serverIds);
  const removed = idsOf(rows).filter((serverId) => !present.has(serverId));
  await recordRemoved(club, botId, removed);
  await recordJoined(club, botId, serverIds);
  return removed;
}
