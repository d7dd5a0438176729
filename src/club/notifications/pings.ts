// The one limit on the pings that one person can cause another. Each such ping leaves a receipt in the outbox for
// an hour. A receipt has no topic, so the router drops it when it becomes due.

import { eq, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { type Db, isAny, prepared, subquery } from "../../db/database.js";
import { epochMs } from "../../db/schema/columns.js";
import { blocks, notices, players } from "../../db/schema.js";
import { type Club, HOUR, newId } from "../club.js";
import { parseSubject, subjectIn, subjectOf } from "../subjects.js";
import { type NewNotice, queueNotices } from "./outbox.js";

export const PING_LIMIT = { windowMs: HOUR, ofOneKind: 2, inAll: 5 };
/** These say when a tournament's players must come, so only the limit for their own kind holds them back. */
const NEVER_CROWDED_OUT: readonly string[] = ["start", "reminder", "started-early", "cancelled"];

type Ping = Omit<NewNotice, "site" | "occasion"> & NewNotice["site"];

interface Receipt {
  readonly causedBy: string;
  readonly kind: string;
  /** The same for all the notices of one message. */
  readonly occasion: string;
  readonly until: number;
}

const selectPeople = prepared("pinged_people", (db) =>
  db
    .select({
      id: players.id,
      alerts: players.alerts,
      blocked: subquery<string[]>(sql`array(select b.blocked_id from ${blocks} b
        where b.player_id = ${players.id} and b.stranger = ${sql.placeholder("strangers")})`),
      receipts: subquery<Receipt[] | null>(sql`(select json_agg(json_build_object('causedBy', n.caused_by,
        'kind', n.kind, 'occasion', n.occasion, 'until', ${epochMs(sql`n.queued_at`)} + ${sql.raw(String(PING_LIMIT.windowMs))})
        order by n.queued_at desc) from ${notices} n where n.player_id = ${players.id} and n.subject like 'ping:%')`),
    })
    .from(players)
    .where(isAny(players.id, "ids")),
);

function freeAt(receipts: readonly Receipt[], { causedBy, kind }: Ping): number {
  const theirs = receipts.filter((receipt) => receipt.causedBy === causedBy);
  const counted = NEVER_CROWDED_OUT.includes(kind) ? [] : theirs;
  const messages = [...new Map(counted.map((receipt) => [receipt.occasion, receipt])).values()];
  const ofKind = theirs.filter((receipt) => receipt.kind === kind);
  return Math.max(ofKind[PING_LIMIT.ofOneKind - 1]?.until ?? 0, messages[PING_LIMIT.inAll - 1]?.until ?? 0);
}

/**
 * From when each ping is allowed, or null if its person wants no alerts or has blocked whoever caused it. Between
 * `strangers` only the blocks of strangers count, since a block by name would reveal who the stranger is.
 */
export async function allowedFrom(
  db: Db,
  pings: readonly Ping[],
  strangers: boolean = false,
): Promise<(number | null)[]> {
  if (pings.length === 0) return [];
  const people = await selectPeople(db, { ids: pings.map(({ playerId }) => playerId), strangers });
  return pings.map((ping) => {
    const person = people.find(({ id }) => id === ping.playerId);
    if (!person || person.alerts === "none" || person.blocked.includes(ping.causedBy ?? "")) return null;
    return freeAt(person.receipts ?? [], ping);
  });
}

/** Counts one message against the limit of each person who caused one of its pings. */
export function countPings({ db, now }: Club, pings: readonly Ping[]): Promise<void> {
  const occasion = newId();
  const receipts = pings
    .filter(({ causedBy }) => causedBy)
    .map(({ subject, kind, playerId, causedBy, ...site }) => ({
      ...{ subject: subjectOf("ping", parseSubject(subject).id), kind, playerId, causedBy, occasion, site },
    }));
  return queueNotices(db, receipts, now(), now() + PING_LIMIT.windowMs);
}

/** For a ping inside a message that is posted anyway. Counts it and returns true, if it is allowed now. */
export async function claimPing(club: Club, ping: Ping): Promise<boolean> {
  const [from = null] = await allowedFrom(club.db, [ping]);
  if (from === null || from > club.now()) return false;
  await countPings(club, [ping]);
  return true;
}

/** Whether `claimPing` has allowed a ping of this kind about the subject with this id. */
export function hasClaimedPing(id: SQLWrapper, kind: string): SQL<boolean> {
  return subquery(
    sql`exists (select from ${notices} n where n.subject = ${subjectIn("ping", id)} and n.kind = ${kind})`,
  );
}

const deleteReceipts = prepared("forgive_pings", (db) =>
  db.delete(notices).where(eq(notices.subject, sql.placeholder("subject"))),
);

/** The pings about the subject with this id were welcome, so they no longer count. */
export async function forgivePings(db: Db, id: string): Promise<void> {
  await deleteReceipts(db, { subject: subjectOf("ping", id) });
}

/** Those of these people who want no alerts. */
export async function wantingNoAlerts(db: Db, ids: readonly string[]): Promise<string[]> {
  const people = await selectPeople(db, { ids, strangers: false });
  return people.flatMap(({ id, alerts }) => (alerts === "none" ? id : []));
}
