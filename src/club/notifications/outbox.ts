// The outbox. A feature queues a notice in the transaction of the change that it tells of, and
// discord/delivery/router.ts sends it.

import { and, eq, getTableColumns, inArray, isNull, lte, ne, or, type SQL, sql } from "drizzle-orm";
import { batched, batchedById } from "../../db/batch.js";
import { type Db, isAny, prepared, subquery } from "../../db/database.js";
import { recordsetOf } from "../../db/recordset.js";
import { notices, players } from "../../db/schema.js";
import { type Club, HOUR, newId, SECOND } from "../club.js";
import { idsOf } from "../queries.js";

type NoticeRow = typeof notices.$inferSelect;

/** A notice, with what is known of the person that it is for. Their name is null once their data is deleted. */
export type Notice = NoticeRow &
  Pick<typeof players.$inferSelect, "name" | "username" | "alerts" | "language">;

export type NewNotice = Pick<NoticeRow, "subject" | "kind" | "playerId"> & {
  readonly occasion?: string;
  /** The person against whose limit the ping counts, and whom the player may have blocked. */
  readonly causedBy?: string | null;
  readonly site: Pick<NoticeRow, "serverId" | "shardKey" | "channelId">;
};

const ROWS = recordsetOf(getTableColumns(notices));

const insertRows = prepared("queue_notices", (db) =>
  db
    .insert(notices)
    .select(sql`select * from ${ROWS.table(sql.placeholder("rows"))}`)
    .onConflictDoUpdate({
      target: [notices.subject, notices.kind, notices.playerId, notices.occasion],
      set: { dueAt: sql`least(${notices.dueAt}, excluded.due_at)` },
    }),
);

/** Queues notices. One that is in the outbox already is not added again, but becomes due now. */
export async function queueNotices(
  tx: Db,
  given: readonly NewNotice[],
  now: number,
  dueAt: number = now,
): Promise<void> {
  if (given.length === 0) return;
  const rows = given.map(({ site: { serverId, shardKey, channelId }, occasion = "", ...notice }) => ({
    ...{ id: newId(), ...notice, occasion, serverId, shardKey, channelId, queuedAt: now, dueAt },
  }));
  await insertRows(tx, { rows: ROWS.encode(rows) });
}

/**
 * Has the router drop these notices and take their messages down, even one that is being sent just now. Each gets its
 * own id as its occasion, which frees the old occasion for a new notice.
 */
export async function withdrawNotices(tx: Db, where: SQL | undefined, now: number): Promise<void> {
  await tx
    .update(notices)
    .set({ occasion: sql`${notices.id}`, dueAt: now })
    .where(where);
}

export function isWithdrawn({ id, occasion }: Notice): boolean {
  return occasion === id;
}

function selectNotices(db: Db) {
  const { username, alerts, language } = players;
  const name = subquery<string | null>(sql`coalesce((select n.name from nicknames n
    where n.player_id = ${players.id} and n.server_id = ${notices.serverId}), ${players.name})`);
  return db
    .select({ ...getTableColumns(notices), name, username, alerts, language })
    .from(notices)
    .innerJoin(players, eq(players.id, notices.playerId));
}

export const loadNotice: (db: Db, id: string) => Promise<Notice | null> = batchedById("notices", (db) =>
  selectNotices(db).where(isAny(notices.id, "ids")),
);

/** The unsent notices of its subject and channel, oldest first, except others that are resting after a failure. */
export function queuedWith({ db, now }: Club, { id, subject, channelId }: Notice): Promise<Notice[]> {
  const ready = or(eq(notices.id, id), isNull(notices.failingSince), lte(notices.dueAt, now()));
  return selectNotices(db)
    .where(and(eq(notices.subject, subject), eq(notices.channelId, channelId), isNull(notices.sentAt), ready))
    .orderBy(notices.queuedAt, notices.playerId, notices.kind);
}

/** Whether the message that told of this notice also tells of another, which may still be true. */
export async function sharesMessage(db: Db, { id, subject, sent }: Notice): Promise<boolean> {
  const inIt = sql`${notices.sent} ->> 'messageId' = ${sent?.messageId}`;
  return (await db.$count(notices, and(eq(notices.subject, subject), ne(notices.id, id), inIt))) > 0;
}

export async function changeNotices(
  db: Db,
  changed: readonly Notice[],
  change: Partial<NoticeRow>,
): Promise<void> {
  await db
    .update(notices)
    .set(change)
    .where(inArray(notices.id, idsOf(changed)));
}

const deleteRows = prepared("drop_notices", (db) => db.delete(notices).where(isAny(notices.id, "ids")));

const deleteInBatch = batched(async (db, lists: readonly (readonly Notice[])[]) => {
  await deleteRows(db, { ids: idsOf(lists.flat()) });
  return lists.map(() => undefined);
});

export async function dropNotices(db: Db, dropped: readonly Notice[]): Promise<void> {
  if (dropped.length > 0) await deleteInBatch(db, dropped);
}

/** The wait grows with how long the notice has been failing, because refusals count towards a ban of the whole bot. */
export function nextTryAt(failingSince: number, now: number): number {
  return now + Math.round(Math.min(Math.max((now - failingSince) / 2, 10 * SECOND), HOUR));
}
