import { and, desc, eq, getTableColumns, gt, ne } from "drizzle-orm";
import { type Db, placeholders, preparedOnce } from "../../db/database.js";
import { challenges } from "../../db/schema.js";
import { nameIn, usernameOf } from "../players/players.js";
import { languageOf } from "../servers/servers.js";

export type ChallengeRow = typeof challenges.$inferSelect;

/** A stored challenge with everything that its message shows. */
export interface Challenge extends ChallengeRow {
  readonly challengerName: string | null;
  readonly opponentName: string | null;
  readonly challengerUsername: string | null;
  readonly opponentUsername: string | null;
  readonly language: string | null;
}

const FIELDS = {
  ...getTableColumns(challenges),
  challengerName: nameIn(challenges.serverId, challenges.challengerId),
  opponentName: nameIn(challenges.serverId, challenges.opponentId),
  challengerUsername: usernameOf(challenges.challengerId),
  opponentUsername: usernameOf(challenges.opponentId),
  language: languageOf(challenges.serverId),
};

const params = placeholders("id", "challengerId", "since");
const matchesId = eq(challenges.id, params.id);

const selectOne = preparedOnce((db) =>
  db.select(FIELDS).from(challenges).where(matchesId).prepare("challenge"),
);

export async function loadChallenge(db: Db, id: string): Promise<Challenge | null> {
  return (await selectOne(db).execute({ id }))[0] ?? null;
}

const selectLocked = preparedOnce((db) =>
  db.select().from(challenges).where(matchesId).for("update").prepare("lock_challenge"),
);

/** Omits the players' names: after waiting for the lock, Postgres would return them as they were before. */
export async function lockChallenge(tx: Db, id: string): Promise<ChallengeRow | null> {
  return (await selectLocked(tx).execute({ id }))[0] ?? null;
}

const NEW_CHALLENGE = placeholders(
  ...(["id", "serverId", "shardKey", "channelId", "locale", "canPost", "redrawAt"] as const),
  ...([
    "rules",
    "startPosition",
    "clockMs",
    "incrementMs",
    "challengerId",
    "opponentId",
    "first",
    "rated",
  ] as const),
  ...(["threaded", "rematchOf", "createdAt", "dueAt"] as const),
);

const insertOpen = preparedOnce((db) =>
  db
    .insert(challenges)
    .values(NEW_CHALLENGE)
    .onConflictDoNothing()
    .returning(FIELDS)
    .prepare("open_challenge"),
);

/** Null if it is a rematch and that game already has an open or accepted one. */
export async function insertChallenge(
  tx: Db,
  row: Pick<ChallengeRow, keyof typeof NEW_CHALLENGE>,
): Promise<Challenge | null> {
  return (await insertOpen(tx).execute(row))[0] ?? null;
}

const updateClosed = preparedOnce((db) =>
  db
    .update(challenges)
    .set(placeholders<string>("state", "opponentId", "version", "redrawAt", "dueAt"))
    .where(matchesId)
    .returning(FIELDS)
    .prepare("close_challenge"),
);

/** The caller has locked it. */
export async function closeChallenge(tx: Db, closed: ChallengeRow): Promise<Challenge> {
  return (await updateClosed(tx).execute(closed))[0] as Challenge;
}

const selectUnaccepted = preparedOnce((db) =>
  db
    .select({ createdAt: challenges.createdAt, opponentId: challenges.opponentId })
    .from(challenges)
    .where(
      and(
        eq(challenges.challengerId, params.challengerId),
        gt(challenges.createdAt, params.since),
        ne(challenges.state, "accepted"),
      ),
    )
    .orderBy(desc(challenges.createdAt))
    .prepare("unaccepted_challenges"),
);

/** The latest first. */
export function unacceptedSince(
  db: Db,
  challengerId: string,
  since: number,
): Promise<Pick<ChallengeRow, "createdAt" | "opponentId">[]> {
  return selectUnaccepted(db).execute({ challengerId, since: new Date(since) });
}
