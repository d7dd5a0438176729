import { and, eq, isNull, lt, ne, or, type Placeholder, type SQL } from "drizzle-orm";
import { type Db, placeholders, prepared } from "../../db/database.js";
import { games, messages, servers, TROUBLE_KINDS, tournaments, troubles } from "../../db/schema.js";
import { type Club, DAY } from "../club.js";
import { subjectIn } from "../subjects.js";

// A trouble is something that has stopped working in a server, and that its managers can mend.

export type Trouble = typeof troubles.$inferSelect;
export type TroubleKind = Trouble["kind"];

/** Where a trouble happened. Outside a server there is nobody to tell, and nothing is recorded. */
export interface TroubleSite {
  readonly serverId: string | null;
  readonly channelId: string;
}

/** How long a trouble is kept after it last happened. */
const KEPT = 7 * DAY;

type Given<T> = T | Placeholder;

function matches(
  { serverId, channelId }: { serverId: Given<string | null>; channelId: Given<string> },
  kind: Given<TroubleKind>,
): SQL | undefined {
  return and(
    eq(troubles.serverId, serverId ?? ""),
    eq(troubles.kind, kind),
    eq(troubles.channelId, channelId),
  );
}

const params = placeholders("serverId", "channelId", "kind");
const deleteOne = prepared("clear_trouble", (db) => db.delete(troubles).where(matches(params, params.kind)));

/** `code` is Discord's error code. The same trouble is told once, however often it is recorded. */
export async function recordTrouble(
  { db, now }: Club,
  { serverId, channelId }: TroubleSite,
  kind: TroubleKind,
  code: number | null,
): Promise<void> {
  // Games can outlast their server's row.
  if (serverId === null || (await db.$count(servers, eq(servers.id, serverId))) === 0) return;
  const latest = { at: now(), code };
  // A programme that has given up stays off however long ago that was, so its trouble waits to be told.
  const expired = and(lt(troubles.at, latest.at - KEPT), ne(troubles.kind, "puzzle"));
  await db.delete(troubles).where(and(eq(troubles.serverId, serverId), expired));
  // Each tournament that fails to start is news.
  const isNews = kind === "tournament";
  await db
    .insert(troubles)
    .values({ serverId, channelId, kind, ...latest })
    .onConflictDoUpdate({
      target: [troubles.serverId, troubles.kind, troubles.channelId],
      set: isNews ? { ...latest, told: false } : latest,
    });
}

export async function loadTrouble(db: Db, site: TroubleSite, kind: TroubleKind): Promise<Trouble | null> {
  return (await db.select().from(troubles).where(matches(site, kind)))[0] ?? null;
}

/** Notes a setting that may have stopped working. Nobody is told unless Discord confirms it. */
export async function suspectTrouble(
  db: Db,
  { serverId, channelId }: TroubleSite,
  kind: "channels" | "threads",
): Promise<void> {
  if (serverId !== null)
    await db.insert(troubles).values({ serverId, channelId, kind }).onConflictDoNothing();
}

/** Forgets a trouble because the same thing has worked since, so that its next failure is told again. */
export async function clearTrouble(
  { db }: Club,
  { serverId, channelId }: TroubleSite,
  kind: TroubleKind,
): Promise<void> {
  if (serverId !== null) await deleteOne(db, { serverId, channelId, kind });
}

/** Forgets all troubles of a kind, because a manager has changed the setting that they were about. */
export async function clearTroubles({ db }: Club, serverId: string, kind: TroubleKind): Promise<void> {
  await db.delete(troubles).where(and(eq(troubles.serverId, serverId), eq(troubles.kind, kind)));
}

/** A server's present troubles. Those not yet told come first, and then the most urgent. */
export async function troublesOf({ db, now }: Club, serverId: string): Promise<Trouble[]> {
  const rows = await db
    .select()
    .from(troubles)
    .where(eq(troubles.serverId, serverId))
    .orderBy(troubles.channelId);
  const rank = ({ told, kind }: Trouble): number =>
    Number(told) * TROUBLE_KINDS.length + TROUBLE_KINDS.indexOf(kind);
  return rows
    .filter(({ kind, at, told }) => at === null || at >= now() - KEPT || (kind === "puzzle" && !told))
    .sort((a, b) => rank(a) - rank(b));
}

/** Returns those that this call changed, so that two managers at once are not both told. */
export async function markTold({ db }: Club, given: readonly Trouble[], told: boolean): Promise<Trouble[]> {
  if (given.length === 0) return [];
  const any = or(...given.map((trouble) => matches(trouble, trouble.kind)));
  return db
    .update(troubles)
    .set({ told })
    .where(and(any, eq(troubles.told, !told)))
    .returning();
}

export async function hasRunningGames({ db }: Club, { serverId, channelId }: Trouble): Promise<boolean> {
  const here = and(eq(games.serverId, serverId), eq(messages.channelId, channelId), isNull(games.endedAt));
  const board = eq(messages.id, subjectIn("game", games.id));
  return (
    (await db.select({ id: games.id }).from(games).innerJoin(messages, board).where(here).limit(1)).length > 0
  );
}

/** The id of a tournament in the trouble's channel that waits for somebody to press Start, if there is one. */
export async function waitingTournament(
  { db }: Club,
  { serverId, channelId, at }: Trouble,
): Promise<string | null> {
  const here = and(eq(tournaments.serverId, serverId), eq(tournaments.channelId, channelId));
  const waits = and(
    eq(tournaments.state, "open"),
    isNull(tournaments.startsAt),
    or(isNull(tournaments.holdReason), eq(tournaments.holdReason, "boards")),
    lt(tournaments.createdAt, at ?? 0),
  );
  const [row] = await db.select({ id: tournaments.id }).from(tournaments).where(and(here, waits)).limit(1);
  return row?.id ?? null;
}
