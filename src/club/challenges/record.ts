import { and, desc, eq, getTableColumns, gt, ne, type SQL, sql } from "drizzle-orm";
import type { LockConfig } from "drizzle-orm/pg-core";
import { type Db, isAny, placeholders, prepared, subquery } from "../../db/database.js";
import { challenges } from "../../db/schema.js";
import { type Club, type ClubEvent, DAY } from "../club.js";
import { publish } from "../events.js";
import { asOrigin } from "../games/record.js";
import type { LiveFields } from "../messages/messages.js";
import { addMessages, liveFields, REDRAW_GRACE, touchMessages } from "../messages/messages.js";
import { POSTING } from "../messages/outcomes.js";
import { queueNotices } from "../notifications/outbox.js";
import { forgivePings, hasClaimedPing } from "../notifications/pings.js";
import { nameIn, usernameOf } from "../players/players.js";
import type { BoardStyle } from "../players/styles.js";
import type { InServer } from "../servers/events.js";
import { serverLanguage, serverStyle } from "../servers/servers.js";
import { subjectOf } from "../subjects.js";

export type ChallengeRow = typeof challenges.$inferSelect;

/** A seek or an open challenge has been made or closed. */
export const offersChanged: ClubEvent<InServer> = { name: "offersChanged" };

/** A stored challenge with everything that its message shows. */
export interface Challenge extends ChallengeRow, LiveFields {
  readonly challengerName: string | null;
  readonly opponentName: string | null;
  readonly challengerUsername: string | null;
  readonly opponentUsername: string | null;
  /** The language that the server has chosen, or for a seek the one that its author has. */
  readonly language: string | null;
  readonly boardStyle: BoardStyle;
  /** False if the opponent wants no alerts, or has had too many from the challenger. */
  readonly pingsOpponent: boolean;
  readonly challengerAlerts: string;
}

const FIELDS = {
  ...getTableColumns(challenges),
  ...liveFields("challenge", challenges.id),
  challengerName: nameIn(challenges.serverId, challenges.challengerId),
  opponentName: nameIn(challenges.serverId, challenges.opponentId),
  challengerUsername: usernameOf(challenges.challengerId),
  opponentUsername: usernameOf(challenges.opponentId),
  pingsOpponent: hasClaimedPing(challenges.id, "challenge"),
  challengerAlerts: subquery<string>(
    sql`(select p.alerts from players p where p.id = ${challenges.challengerId})`,
  ),
  language: subquery<string | null>(sql`case when ${challenges.seek}
    then (select p.language from players p where p.id = ${challenges.challengerId})
    else ${serverLanguage(challenges.serverId)} end`),
  boardStyle: serverStyle(challenges.serverId),
};

const params = placeholders("id", "challengerId", "since");
const matchesId = eq(challenges.id, params.id);

const selectOne = prepared("challenge", (db) => db.select(FIELDS).from(challenges).where(matchesId));

export async function loadChallenge(db: Db, id: string): Promise<Challenge | null> {
  return (await selectOne(db, { id }))[0] ?? null;
}

const selectLocked = prepared("lock_challenges", (db) =>
  db.select().from(challenges).where(isAny(challenges.id, "ids")).orderBy(challenges.id).for("update"),
);

/** Omits the players' names: after waiting for the lock, Postgres would return them as they were before. */
export function lockChallenges(tx: Db, ids: readonly string[]): Promise<ChallengeRow[]> {
  return selectLocked(tx, { ids });
}

const EVERY_COLUMN = placeholders(...(Object.keys(getTableColumns(challenges)) as (keyof ChallengeRow)[]));

const insertOpen = prepared("open_challenge", (db) =>
  db.insert(challenges).values(EVERY_COLUMN).onConflictDoNothing().returning(FIELDS),
);

/** Returns null if this is a rematch, and an open or accepted rematch of that game exists already. */
export async function insertChallenge(
  tx: Db,
  row: ChallengeRow,
  { replying } = { replying: true },
): Promise<Challenge | null> {
  const [inserted] = await insertOpen(tx, row);
  if (!inserted) return null;
  // A seek's message is private, so only its token can edit it.
  const reach = row.seek && { canPost: false, viewerId: row.challengerId };
  const subject = subjectOf("challenge", row.id);
  const posting = replying
    ? { shown: POSTING, dueAt: row.createdAt + REDRAW_GRACE }
    : { dueAt: row.createdAt };
  await addMessages(tx, { ...asOrigin(row), subject, view: "challenge", ...posting, ...reach });
  return { ...inserted, messageVersion: 0 };
}

const updateClosed = prepared("close_challenge", (db) =>
  db
    .update(challenges)
    .set(placeholders<string>("state", "opponentId", "dueAt", "gameId", "searchAt"))
    .where(matchesId)
    .returning(FIELDS),
);

export const KEEP_CLOSED_FOR = 7 * DAY;

export type Closing = Pick<ChallengeRow, "state"> &
  Partial<Pick<ChallengeRow, "opponentId" | "gameId">> & {
    /** When to redraw the challenge's message. It is null if the caller has settled that, and left out if a reply will. */
    readonly showAt?: number | null;
    /** Whether its author is to be told that their game has begun. */
    readonly announces?: boolean;
  };

/** Closes a challenge that the caller has locked. */
export async function closeChallenge(club: Club, row: ChallengeRow, closing: Closing): Promise<Challenge> {
  const [tx, now] = [club.db, club.now()];
  const { showAt = now + REDRAW_GRACE, announces, ...change } = closing;
  const closed = { ...row, dueAt: now + KEEP_CLOSED_FOR, searchAt: null, ...change };
  const subject = subjectOf("challenge", row.id);
  if (showAt !== null) await touchMessages(tx, subject, showAt);
  if (row.opponentId !== null && closed.state === "accepted") await forgivePings(tx, row.id);
  if (announces)
    await queueNotices(tx, [{ subject, kind: "found", playerId: row.challengerId, site: row }], now);
  // If it has led to a game in its server, the start of that game has been published instead.
  if (row.opponentId === null && closed.opponentId === null) await publish(club, tx, offersChanged, row);
  return (await updateClosed(tx, closed))[0] as Challenge;
}

/** Closes those of these challenges that are open, because they can no longer be played. */
export async function closeOffers(
  club: Club,
  where: SQL | undefined,
  state: ChallengeRow["state"],
  lock: LockConfig = {},
): Promise<void> {
  const open = and(eq(challenges.state, "open"), where);
  for (const row of await club.db
    .select()
    .from(challenges)
    .where(open)
    .orderBy(challenges.id)
    .for("update", lock))
    await closeChallenge(club, row, { state, showAt: club.now() });
}

export function isOpen({ state, dueAt }: ChallengeRow, now: number): boolean {
  return state === "open" && now < dueAt;
}

/** The id that its game has, if it was accepted. */
export function gameIdOf({ id, gameId }: ChallengeRow): string {
  return gameId ?? id;
}

const selectUnaccepted = prepared("unaccepted_challenges", (db) =>
  db
    .select({ createdAt: challenges.createdAt })
    .from(challenges)
    .where(
      and(
        eq(challenges.challengerId, params.challengerId),
        gt(challenges.createdAt, params.since),
        ne(challenges.state, "accepted"),
      ),
    )
    .orderBy(desc(challenges.createdAt)),
);

/** A person's challenges since this time that were not accepted, the latest first. */
export function unacceptedSince(
  db: Db,
  challengerId: string,
  since: number,
): Promise<Pick<ChallengeRow, "createdAt">[]> {
  return selectUnaccepted(db, { challengerId, since: new Date(since) });
}
