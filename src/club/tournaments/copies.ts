import { and, desc, eq, inArray, ne, sql } from "drizzle-orm";
import { type Db, transact } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { tournamentCopies as copies, games, tournaments } from "../../db/schema.js";
import { FORMATS } from "../../pairing/formats.js";
import { latestEnd } from "../../pairing/progress.js";
import { type Club, DAY, SECOND } from "../club.js";
import { type Claim, reschedule } from "../jobs/job.js";
import { type Tournament, type TournamentRow, tournamentOf } from "./record.js";

// The messages about a tournament besides its live one. Each is due by itself, so none waits for another.

export type Copy = typeof copies.$inferSelect;

/** With the live message. */
export const MAX_COPIES = 3;
/** An arena's table changes every few seconds. */
export const ARENA_COPY_GAP = 20 * SECOND;

/** A tournament that ended longer ago is redrawn for a void or a deletion, and not for its finish. */
const PODIUM_IS_NEWS = 7 * DAY;

function rowFor(
  { id, serverId, shardKey, channelId }: TournamentRow,
  now: number,
): Pick<Copy, "tournamentId" | "serverId" | "shardKey" | "channelId" | "dueAt"> {
  return { tournamentId: id, serverId, shardKey, channelId, dueAt: now };
}

function nextEdit({ format, state }: TournamentRow, now: number): number {
  return FORMATS[format].continuous && state === "running" ? now + ARENA_COPY_GAP : now;
}

/** Records messages that show the tournament, in whatever version. The oldest are dropped, but never the live one. */
export async function keepCopies(
  { db, now }: Club,
  tournament: TournamentRow,
  messageIds: readonly string[],
): Promise<void> {
  const changed = { kind: "copy", shown: null, dueAt: now(), failures: 0 } as const;
  await db
    .insert(copies)
    .values(messageIds.map((id) => ({ ...rowFor(tournament, now()), ...changed, id, messageId: id })))
    .onConflictDoUpdate({ target: copies.id, set: changed });
  const live = sql`(select ${tournaments.messageId} from ${tournaments} where ${tournaments.id} = ${tournament.id})`;
  const surplus = db
    .select({ id: copies.id })
    .from(copies)
    .where(and(eq(copies.tournamentId, tournament.id), eq(copies.kind, "copy")))
    .orderBy(desc(sql`${copies.id} = ${live}`), desc(sql`${copies.id}::numeric`))
    .offset(MAX_COPIES);
  await db
    .update(copies)
    .set({ ...changed, kind: "dropped" })
    .where(inArray(copies.id, surplus));
}

/** Has the copies and the podium follow a version that the live message has been given. */
export async function followLive(club: Club, tournament: Tournament): Promise<void> {
  const { db, now } = club;
  if (tournament.state === "finished") await planAnnouncement(club, tournament);
  const due = at(nextEdit(tournament, now()));
  await db
    .update(copies)
    .set({ dueAt: sql`coalesce(${copies.dueAt}, ${due})` })
    .where(and(eq(copies.tournamentId, tournament.id), ne(copies.messageId, tournament.messageId ?? "")));
}

async function planAnnouncement({ db, now }: Club, tournament: Tournament): Promise<void> {
  const { id, announced } = tournament;
  const isNews = now() - (tournament.endedAt ?? latestEnd(tournament.games)) < PODIUM_IS_NEWS;
  if (announced ? !(await hasNewWinner(db, tournament)) : !isNews) return;
  await transact(db, async (tx) => {
    await tx.update(tournaments).set({ announced: true }).where(eq(tournaments.id, id));
    // It conflicts with a podium that is known, which is edited instead.
    await tx
      .insert(copies)
      .values({ ...rowFor(tournament, now()), id, kind: announced ? "correction" : "podium" })
      .onConflictDoNothing();
  });
}

/**
 * Has a correction posted for a podium in an archived thread, if its winner has changed. That reopens the thread,
 * so the podium itself, now under its message's id, can be edited at its next try.
 */
export async function correctAnew({ db, now }: Club, podium: Copy, tournament: Tournament): Promise<boolean> {
  const { id, kind, messageId } = podium;
  if (kind !== "podium" || messageId === null || id === messageId) return false;
  if (!(await hasNewWinner(db, tournament))) return false;
  await transact(db, async (tx) => {
    await tx.update(copies).set({ id: messageId }).where(eq(copies.id, id));
    await tx.insert(copies).values({ ...rowFor(tournament, now()), id, kind: "correction" });
  });
  return true;
}

/** Whether its voided games have changed who is first. */
async function hasNewWinner(db: Db, tournament: Tournament): Promise<boolean> {
  const ids = tournament.games.filter(({ stakes }) => stakes === "voided").map(({ id }) => id);
  if (ids.length === 0) return false;
  const voided = await db
    .select({ id: games.id, outcome: games.outcome })
    .from(games)
    .where(inArray(games.id, ids));
  const before = tournamentOf(tournament, {
    ...tournament,
    entrants: tournament.entrants.map((entrant) =>
      entrant.status === "removed" ? { ...entrant, status: "playing" } : entrant,
    ),
    games: tournament.games.map((game) => ({ ...game, ...voided.find(({ id }) => id === game.id) })),
  });
  const winners = ({ table }: Tournament): string =>
    table.flatMap(({ rank, playerId }) => (rank === 1 ? playerId : [])).join();
  return winners(before) !== winners(tournament);
}

export async function loadCopy(db: Db, id: string): Promise<Copy | undefined> {
  return (await db.select().from(copies).where(eq(copies.id, id)))[0];
}

/** A tournament that has changed since it was read for this edit needs another. */
export async function markCopyShown(
  { db, now }: Club,
  claim: Claim,
  tournament: TournamentRow,
  shown: Pick<Copy, "messageId" | "shown">,
): Promise<void> {
  await db
    .update(copies)
    .set({ ...shown, failures: 0 })
    .where(eq(copies.id, claim.id));
  await reschedule(db, claim, null);
  const changed = db
    .select({ id: tournaments.id })
    .from(tournaments)
    .where(and(eq(tournaments.id, tournament.id), ne(tournaments.version, tournament.version)));
  await db
    .update(copies)
    .set({ dueAt: nextEdit(tournament, now()) })
    .where(and(eq(copies.id, claim.id), inArray(copies.tournamentId, changed)));
}

/** Null gives up. A message that exists is tried again when the tournament next changes. */
export async function retryCopy({ db }: Club, { id, failures }: Copy, dueAt: number | null): Promise<void> {
  await db
    .update(copies)
    .set({ dueAt, failures: failures + 1 })
    .where(eq(copies.id, id));
}

/** Unless it has become another kind of copy since it was read. */
export async function forgetCopy({ db }: Club, { id, kind }: Copy): Promise<void> {
  await db.delete(copies).where(and(eq(copies.id, id), eq(copies.kind, kind)));
}
