// The messages that the bot keeps current. A change marks its subject's messages as stale in the same
// transaction, and the mark stays until Discord has taken the new version. So a failed reply or a crash only
// delays an update. discord/delivery/publisher.ts does the editing.

import { and, eq, getTableColumns, isNotNull, isNull, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { batchedById } from "../../db/batch.js";
import { type Db, isAny, placeholders, prepared, subquery, transact } from "../../db/database.js";
import { recordsetOf } from "../../db/recordset.js";
import { messages } from "../../db/schema.js";
import { type Club, SECOND } from "../club.js";
import { type SubjectKind, subjectIn } from "../subjects.js";

export type KeptMessage = typeof messages.$inferSelect;
export type MessageView = KeptMessage["view"];

/** How long the reply to a click has to show a change, before the publisher's job does it instead. */
export const REDRAW_GRACE = 5 * SECOND;

/** The lane of posts that many servers get at once. A message leaves it once posted, so that its edits do not queue there. */
export const UNHURRIED_POSTS = "unhurried posts";

export type NewMessage = Pick<
  KeptMessage,
  "subject" | "view" | "serverId" | "shardKey" | "channelId" | "dueAt"
> &
  Partial<Omit<KeptMessage, "stale" | "failures" | "refused">>;

/** Fills in a new message's row. Unless it is given an id, it is its subject's live message. */
export function newMessage(given: NewMessage): typeof messages.$inferInsert {
  const { id = given.subject, options = {}, canPost = true, canEdit = canPost, version = 0 } = given;
  return { ...given, id, options, canPost, canEdit, version, stale: true, failures: 0, refused: false };
}

const ROWS = recordsetOf(getTableColumns(messages));

const insertRows = prepared("add_messages", (db) =>
  db
    .insert(messages)
    .select(sql`select * from ${ROWS.table(sql.placeholder("rows"))}`)
    .onConflictDoNothing(),
);

/** A message whose id is taken is left out, so asking twice for one message posts it once. */
export async function addMessages(db: Db, ...given: NewMessage[]): Promise<void> {
  await insertRows(db, { rows: ROWS.encode(given.map(newMessage)) });
}

const hasId = eq(messages.id, sql.placeholder("id"));

export const loadMessage: (db: Db, id: string) => Promise<KeptMessage | null> = batchedById(
  "messages",
  (db) => db.select().from(messages).where(isAny(messages.id, "ids")),
);

/** Whether a change is about to be shown in this message, with no failure so far. */
export function isOnItsWay(message: KeptMessage | null): boolean {
  return Boolean(message?.stale && message.dueAt !== null && message.failures === 0);
}

/** The message's token, unless it has expired. It still serves while the message is `expiring`, for one last edit. */
export function usableToken(
  { token, tokenExpiresAt }: KeptMessage,
  now: number,
  expiring: boolean = false,
): string | null {
  return expiring || now < (tokenExpiresAt ?? 0) ? token : null;
}

export async function changeMessage(db: Db, id: string, change: Partial<KeptMessage>): Promise<void> {
  await db.update(messages).set(change).where(eq(messages.id, id));
}

export async function forgetMessages(db: Db, where: SQL | undefined): Promise<void> {
  await db.delete(messages).where(where);
}

/** Where a subject's live message is, and which version a reply shows if it is drawn from the same read. */
export interface LiveFields {
  readonly messageId: string | null;
  readonly messageVersion: number;
}

export function liveFields(
  kind: SubjectKind,
  id: SQLWrapper,
): { [Key in keyof LiveFields]: SQL<LiveFields[Key]> } {
  const read = (column: string): SQL =>
    sql`(select m.${sql.raw(column)} from ${messages} m where m.id = ${subjectIn(kind, id)})`;
  return { messageId: subquery(read("message_id")), messageVersion: subquery(read("version")) };
}

/** The change that marks a message as stale, and due at `showAt` or as soon after as `quietUntil` allows. */
export function touched(showAt: SQL): { stale: true; version: SQL; dueAt: SQL } {
  const dueAt = sql`least(${messages.dueAt}, greatest(${showAt}, ${messages.quietUntil}))`;
  return { stale: true, version: sql`${messages.version} + 1`, dueAt };
}

const touchSubject = prepared("touch_messages", (db) =>
  db
    .update(messages)
    .set(touched(sql`${sql.placeholder("showAt")}::timestamptz`))
    .where(eq(messages.subject, sql.placeholder("subject"))),
);

/** Marks the messages of a subject that the caller has locked and changed. games/writer.ts marks a game's. */
export async function touchMessages(tx: Db, subject: string, showAt: number): Promise<void> {
  await touchSubject(tx, { subject, showAt: new Date(showAt).toISOString() });
}

const settleOne = prepared("settle_message", (db) =>
  db.update(messages).set({ stale: false, dueAt: null }).where(hasId).returning(),
);

/** Calls off a message's redraw, because a reply is about to show something else in its place. */
export async function settleMessage(db: Db, id: string): Promise<KeptMessage | undefined> {
  return (await settleOne(db, { id }))[0];
}

/**
 * Tries these messages again at once if they are stale, because whatever was in the way may be gone. A locked one is
 * skipped: whoever holds it is about to make it due, and waiting could deadlock with a move.
 */
export async function retryMessages({ db, now }: Club, where: SQL | undefined): Promise<void> {
  const free = db
    .select({ id: messages.id })
    .from(messages)
    .where(and(where, messages.stale))
    .for("no key update", { skipLocked: true });
  await db
    .update(messages)
    .set({ dueAt: now(), quietUntil: null, failures: 0 })
    .where(sql`${messages.id} = any (array${free})`);
}

export function retryRefused(club: Club, subject: string): Promise<void> {
  return retryMessages(
    club,
    and(eq(messages.subject, subject), isNotNull(messages.messageId), messages.refused),
  );
}

export type Location = Pick<KeptMessage, "channelId" | "messageId" | "token" | "tokenExpiresAt" | "canPost">;

const placeFirst = prepared("place_message", (db) =>
  db
    .update(messages)
    .set({
      ...placeholders<string>("channelId", "messageId", "token", "tokenExpiresAt", "canPost"),
      lane: sql`nullif(${messages.lane}, ${UNHURRIED_POSTS})`,
    })
    .where(and(hasId, isNull(messages.messageId)))
    .returning(),
);

/** Records where a message is now. If `former` is given, the old message is kept, and redrawn with that view. */
export async function moveMessage(
  { db, now }: Club,
  id: string,
  to: Location,
  former?: MessageView,
): Promise<KeptMessage | null> {
  const [first] = await placeFirst(db, { id, ...to });
  if (first) return first;
  return transact(db, async (tx) => {
    const [old] = await tx.select().from(messages).where(eq(messages.id, id)).for("no key update");
    if (!old) return null;
    // A click on a former message makes it the live one again.
    await forgetMessages(tx, eq(messages.id, to.messageId ?? ""));
    await changeMessage(tx, id, to);
    if (former && old.messageId && old.messageId !== to.messageId)
      await addMessages(tx, { ...old, id: old.messageId, view: former, shown: null, dueAt: now() });
    return { ...old, ...to };
  });
}
