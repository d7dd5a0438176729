// What became of an edit or a reply: the message is current, or it is to be tried again.

import { and, eq, type SQL, sql } from "drizzle-orm";
import { type Db, rowsOf, textArray } from "../../db/database.js";
import { recordsetOf } from "../../db/recordset.js";
import { at } from "../../db/schema/columns.js";
import { messages } from "../../db/schema.js";
import { type Club, HOUR, MINUTE, SECOND } from "../club.js";
import { idsOf } from "../queries.js";
import { forgetMessages, type KeptMessage, REDRAW_GRACE } from "./messages.js";

/** The value of `shown` while a message is being posted, or is awaited as a reply. It tells the next try that it may be a repeat. */
export const POSTING = "posting";

export interface Shown
  extends Pick<KeptMessage, "id" | "messageId" | "version" | "shown" | "dueAt" | "quietUntil"> {
  // Only a reply sets these four fields. A redraw leaves the stored values as they are.
  readonly token?: string | null;
  readonly tokenExpiresAt?: number | null;
  readonly canPost?: boolean;
  readonly canEdit?: boolean;
}

const { id, messageId, version, shown, dueAt, quietUntil, token, tokenExpiresAt, canPost, canEdit } =
  messages;
const SHOWN = recordsetOf({
  id,
  messageId,
  version,
  shown,
  dueAt,
  quietUntil,
  token,
  tokenExpiresAt,
  canPost,
  canEdit,
});

/** Skips locked rows and returns them, because waiting for one would hold up all the jobs. */
function updateUnlocked(
  db: Db,
  where: SQL | undefined,
  update: SQL,
): Promise<Pick<KeptMessage, "id" | "subject">[]> {
  return rowsOf(
    db,
    sql`with free as (select id from ${messages} where ${where} for no key update skip locked),
      updated as (${update} and ${id} = any (array(select id from free)))
    select id, subject from ${messages} where ${where} and id not in (select id from free)`,
  );
}

/** Records what messages show. One that is behind stays stale. Returns the ids of those it skipped as locked. */
export async function markShown({ db, now }: Club, entries: readonly Shown[]): Promise<string[]> {
  if (entries.length === 0) return [];
  const current = sql`given.version >= ${version}`;
  const again = sql`least(${dueAt}, ${at(now() + REDRAW_GRACE)})`;
  const locked = await updateUnlocked(
    db,
    sql`id = any (${textArray(entries.map((entry) => entry.id))})`,
    sql`update ${messages} set shown = given.shown, stale = not ${current}, failures = 0, refused = false,
      due_at = case when ${current} then given."dueAt" else greatest(${again}, given."quietUntil") end,
      quiet_until = given."quietUntil", token = coalesce(given.token, ${token}),
      token_expires_at = coalesce(given."tokenExpiresAt", ${tokenExpiresAt}),
      can_post = coalesce(given."canPost", ${canPost}), can_edit = coalesce(given."canEdit", ${canEdit})
    from ${SHOWN.table(SHOWN.encode(entries))}
    where ${id} = given.id and ${messageId} is not distinct from given."messageId"`,
  );
  return idsOf(locked);
}

/**
 * No further reply will show these subjects' changes, so their stale messages need not wait for one. Returns the
 * subjects of the locked rows, which were skipped.
 */
export async function hurryMessages(
  { db, now }: Club,
  subjects: readonly string[],
  exceptIds: readonly string[],
): Promise<string[]> {
  if (subjects.length === 0) return [];
  const soonest = sql`greatest(${at(now())}, ${quietUntil})`;
  const waiting = sql`subject = any (${textArray(subjects)}) and id <> all (${textArray(exceptIds)})
    and stale and due_at > ${soonest}`;
  const locked = await updateUnlocked(
    db,
    waiting,
    sql`update ${messages} set due_at = ${soonest} where stale`,
  );
  return locked.map((row) => row.subject);
}

export function earliest(one: number | null, other: number | null): number | null {
  return one === null || other === null ? (one ?? other) : Math.min(one, other);
}

/** Refusals count towards a ban of the whole bot, so they are repeated more slowly than other failures. */
const FIRST_WAIT = { failed: SECOND, refused: 5 * SECOND };
/** A message that only its token can edit has just minutes in which to succeed. */
const LONGEST_WAIT = { byToken: 5 * SECOND, awaited: 5 * MINUTE, other: HOUR };
/** These tries take about a day. After them, only the subject's next change leads to another. */
const MAX_FAILURES = 32;

/** When to try again, with a wait that doubles. A message that somebody is waiting for is never given up. */
export function retryAt(
  message: KeptMessage,
  how: keyof typeof FIRST_WAIT,
  { awaited = false, gapMs = 0 }: { awaited?: boolean; gapMs?: number },
  now: number,
): number | null {
  const { failures, canEdit, tokenExpiresAt } = message;
  const urgency = !canEdit && now < (tokenExpiresAt ?? 0) ? "byToken" : awaited ? "awaited" : "other";
  if (urgency === "other" && failures >= MAX_FAILURES) return null;
  return now + Math.min(Math.max(FIRST_WAIT[how], gapMs) * 2 ** failures, LONGEST_WAIT[urgency]);
}

/** Records a failed edit. If `dueAt` is null, it is retried only if the subject is past the version `drawn`. */
export async function markMissed(
  db: Db,
  message: KeptMessage,
  drawn: number,
  change: Pick<KeptMessage, "dueAt"> & Partial<KeptMessage>,
): Promise<void> {
  await db
    .update(messages)
    // An edit may take effect although its answer is lost, so what the message shows is no longer known.
    .set({
      ...change,
      stale: true,
      shown: sql`case when ${shown} = ${POSTING} then ${shown} end`,
      dueAt: change.dueAt ?? sql`case when ${version} > ${drawn} then ${dueAt} end`,
    })
    .where(and(eq(id, message.id), sql`${messageId} is not distinct from ${message.messageId}`));
}

/** Forgets a message, unless a click has given it a new token since it was read. */
export function forgetUnchanged(db: Db, message: KeptMessage): Promise<void> {
  return forgetMessages(db, and(eq(id, message.id), sql`${token} is not distinct from ${message.token}`));
}
