// The messages about a tournament besides its live one: earlier copies of that, and the podium.

import { and, eq, gt, inArray, isNull, or, type SQL, sql } from "drizzle-orm";
import { type Db, transact } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { games, messages, tournaments } from "../../db/schema.js";
import { latestEnd } from "../../pairing/progress.js";
import { type Club, DAY } from "../club.js";
import { publish } from "../events.js";
import { lockRows } from "../locks.js";
import type { KeptMessage, MessageView } from "../messages/messages.js";
import { addMessages, retryMessages, touched } from "../messages/messages.js";
import { subjectOf } from "../subjects.js";
import { tournamentChanged } from "./change.js";
import { postOf, type Tournament, tournamentOf } from "./record.js";

/** How many copies are kept current, counting the live message. */
const MAX_COPIES = 3;
/** A tournament that ended longer ago gets no podium when a void or a deletion has it redrawn. */
const PODIUM_IS_NEWS = 7 * DAY;

function ofViews(id: string, views: MessageView[]): SQL | undefined {
  return and(eq(messages.subject, subjectOf("tournament", id)), inArray(messages.view, views));
}

/** Whether so many newer copies exist that this one is no longer kept current. */
export async function isSurplus(db: Db, { id }: Tournament, { messageId }: KeptMessage): Promise<boolean> {
  const newer = sql`${messages.messageId}::numeric > ${messageId}::numeric`;
  return (await db.$count(messages, and(ofViews(id, ["tournament-copy"]), newer))) >= MAX_COPIES - 1;
}

/** Another message has become the live one, so an old copy may be surplus now, and a lobby's link is out of date. */
export function followMove(club: Club, tournament: Tournament): Promise<void> {
  return transact(club.db, async (tx) => {
    await lockRows(tx, tournaments, eq(tournaments.id, tournament.id));
    await tx
      .update(messages)
      .set(touched(at(club.now())))
      .where(ofViews(tournament.id, ["tournament-copy"]));
    await publish(club, tx, tournamentChanged, tournament);
  });
}

/** Somebody has clicked on this message, so an edit of it that failed may work now. */
export function retryCopy(club: Club, id: string, messageId: string): Promise<void> {
  const missed = or(gt(messages.failures, 0), isNull(messages.dueAt));
  return retryMessages(
    club,
    and(ofViews(id, ["tournament", "tournament-copy"]), eq(messages.messageId, messageId), missed),
  );
}

export async function isAnnounced(db: Db, { id }: Tournament): Promise<boolean> {
  return (await db.$count(messages, ofViews(id, ["podium", "correction"]))) > 0;
}

/** Asks for the podium to be posted, or a correction if that can no longer be edited. Each is posted once. */
export async function announceResult(
  { db, now }: Club,
  tournament: Tournament,
  view: "podium" | "correction",
): Promise<void> {
  const { id, endedAt, games } = tournament;
  if (view === "podium" && now() - (endedAt ?? latestEnd(games)) >= PODIUM_IS_NEWS) return;
  const subject = subjectOf("tournament", id);
  await addMessages(db, { ...postOf(tournament), id: `${view}:${id}`, subject, view, dueAt: now() });
}

/** Whether voiding some of the tournament's games has changed who is first. */
export async function hasNewWinner(db: Db, tournament: Tournament): Promise<boolean> {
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
