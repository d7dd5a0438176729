// How a programme follows what happens in its server.

import { and, eq, isNull, or, sql } from "drizzle-orm";
import { placeholders, prepared, textArray } from "../../db/database.js";
import { programmes } from "../../db/schema.js";
import { type Club, HOUR, inTransaction } from "../club.js";
import type { DeletedChannel, InServer, ServerFacts } from "../servers/events.js";
import { stopVotes } from "../votes/programme.js";
import { giveUp } from "./run.js";

const params = placeholders("id", "now", "before");

const noteActivity = prepared("took_part", (db) => {
  const now = sql`${params.now}::timestamptz`;
  const outdated = db
    .select({ id: programmes.id })
    .from(programmes)
    .where(sql`${programmes.id} = ${params.id} and ${programmes.activeAt} < ${params.before}::timestamptz`)
    .for("no key update", { skipLocked: true });
  return db
    .update(programmes)
    .set({ activeAt: now, dueAt: now })
    .where(sql`${programmes.id} = any (array${outdated})`);
});

/**
 * Keeps a programme awake, or wakes it. It writes once an hour at most and never waits for the row, so a crowd does not
 * queue here, and it is outside the order of locks.
 */
export async function keepAwake({ db, now }: Club, { serverId: id }: InServer): Promise<void> {
  if (id !== null)
    await noteActivity(db, {
      id,
      now: new Date(now()).toISOString(),
      before: new Date(now() - HOUR).toISOString(),
    });
}

function among(ids: readonly string[]): ReturnType<typeof and> {
  return and(sql`${programmes.id} = any (${textArray(ids)})`, programmes.running);
}

export async function pauseProgrammes(club: Club, ids: readonly string[]): Promise<void> {
  await inTransaction(club, async (club, tx) => {
    const paused = await tx
      .update(programmes)
      .set({ activeAt: null, dueAt: null })
      .where(among(ids))
      .returning();
    for (const { id } of paused) await stopVotes(club, id);
  });
}

export async function resumeProgrammes({ db, now }: Club, ids: readonly string[]): Promise<void> {
  await db
    .update(programmes)
    .set({ activeAt: now(), dueAt: now() })
    .where(and(among(ids), isNull(programmes.activeAt)));
}

export async function forgetProgramme({ db }: Club, { serverId }: { serverId: string }): Promise<void> {
  await db.delete(programmes).where(eq(programmes.id, serverId));
}

/** A programme does not move by itself, because nobody has asked for its posts anywhere else. */
export function stopInDeletedChannel(club: Club, { serverId, id, isForum }: DeletedChannel): Promise<void> {
  const inIt = or(eq(programmes.channelId, id), isForum ? undefined : eq(programmes.parentId, id));
  return inTransaction(club, async (club, tx) => {
    const here = and(among([serverId]), inIt);
    const [programme] = await tx.select().from(programmes).where(here).for("no key update");
    if (programme) await giveUp(club, programme, null);
  });
}

export async function followServerLocales({ db }: Club, described: readonly ServerFacts[]): Promise<void> {
  const latest = new Map(described.flatMap(({ id, locale }) => (locale === null ? [] : [[id, locale]])));
  await db
    .update(programmes)
    .set({ locale: sql`given.locale` })
    .from(
      sql`unnest(${textArray([...latest.keys()])}, ${textArray([...latest.values()])}) given (id, locale)`,
    )
    .where(sql`${programmes.id} = given.id and ${programmes.locale} <> given.locale`);
}
