import { and, eq, getTableColumns, inArray, isNotNull, isNull, not, or, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import {
  blocks,
  challenges,
  dailyAttempts,
  departures,
  games,
  isVoidable,
  messages,
  milestones,
  moderationLog,
  nicknames,
  notices,
  players,
  puzzleAttempts,
  servers,
  standings,
  streaks,
  tournaments,
  votes,
} from "../../db/schema.js";
import { closeOffers } from "../challenges/record.js";
import { type Club, DAY, inTransaction, newId } from "../club.js";
import { forgetSolver } from "../daily/post.js";
import { publish } from "../events.js";
import { fingerprintOf } from "../fingerprint.js";
import { ownBoardsOf } from "../games/own-boards.js";
import { resign } from "../games/play.js";
import { playedBy, runningGames } from "../games/record.js";
import { cappedUntil } from "../games/stakes.js";
import { renameThreadsOf } from "../games/threads.js";
import { changeGames } from "../games/writer.js";
import { lockRows } from "../locks.js";
import { personDeleted } from "../players/departures.js";
import { loadPlayer } from "../players/players.js";
import { defaultsOf } from "../queries.js";
import { IN_FINISHED_SEASON } from "../ratings/ranking.js";
import { concerning, leaveTournaments, redrawTournamentsOf } from "./entries.js";
import { involves } from "./records.js";

/**
 * Resigns the person's games, removes what is theirs alone, and leaves the games under an anonymous id,
 * so that their opponents keep every result and every rating, and tournaments and finished seasons their tables.
 */
export async function deletePerson(club: Club, id: string): Promise<void> {
  await leaveTournaments(club, id);
  const resigned: string[] = [];
  // Resigning a match's game starts the next, and the second pass aborts that.
  for (let pass = 0; pass < 2; pass++) {
    for (const { id: gameId } of await runningGames(club.db, id)) {
      await resign(club, { gameId, playerId: id });
      resigned.push(gameId);
    }
  }
  await inTransaction(club, async (club, tx) => {
    await lockEverythingOf(tx, id);
    // These boards are made due with the removal of the name, so that their last edit is without it.
    await changeGames(tx, inArray(games.id, resigned), { showAt: club.now() });
    await redrawTournamentsOf(club, id);
    await renameThreadsOf(tx, id, club.now());
    await closeOffers(club, involves(id), "cancelled");
    // An alert that was posted stays in the outbox until it has been taken down.
    await tx.delete(notices).where(and(eq(notices.playerId, id), isNull(notices.sent)));
    await tx.update(notices).set({ causedBy: null }).where(eq(notices.causedBy, id));
    for (const table of [nicknames, blocks, puzzleAttempts, dailyAttempts, streaks, milestones, votes])
      await tx.delete(table).where(eq(table.playerId, id));
    await forgetSolver(club, id);
    await tx.delete(standings).where(and(eq(standings.playerId, id), not(IN_FINISHED_SEASON)));
    // Each own board gets a last edit, so that none is left counting down, and is then forgotten.
    const retired = {
      options: sql`${messages.options} - 'preview'`,
      tokenExpiresAt: club.now(),
      dueAt: club.now(),
    };
    await tx.update(messages).set(retired).where(ownBoardsOf(id));
    await tx.update(messages).set({ viewerId: null }).where(eq(messages.viewerId, id));
    const anonymousId = `deleted-${newId()}`;
    const repaidAt = (await loadPlayer(tx, id))?.searchRepaidAt ?? 0;
    const searchRepaidAt = repaidAt > club.now() ? repaidAt : null;
    await tx
      .update(players)
      .set({ ...defaultsOf(getTableColumns(players)), alerts: "none", searchRepaidAt, id: anonymousId })
      .where(eq(players.id, id));
    await noteDeparture(tx, id, anonymousId, repaidAt, club.now());
    await publish(club, tx, personDeleted, { userId: id });
  });
}

/** Replacing a player's id writes every row that refers to it, so those are locked first, in the usual order. */
async function lockEverythingOf(tx: Db, id: string): Promise<void> {
  const rankedIn = tx.select({ id: standings.pool }).from(standings).where(eq(standings.playerId, id));
  await lockRows(tx, challenges, involves(id));
  // Increment the version, so that a game ending concurrently is read again and rated under the new id.
  // Where they asked for a game goes too, as a DM's id would tell who they were.
  const side = sql`case when ${games.firstId} = ${id} then 'first' else 'second' end`;
  await changeGames(tx, playedBy(id), {
    origins: sql`${games.origins} || jsonb_build_object(${side}, null)`,
  });
  await lockRows(tx, tournaments, concerning(tx, id));
  await lockRows(tx, servers, inArray(servers.id, rankedIn), "key share");
  await lockRows(tx, players, eq(players.id, id), "update");
}

/** How long moderators can still void all of a deleted player's games. docs/privacy.md and the privacy sentences state it. */
const VOIDABLE_DAYS = 30;

/** Links the anonymous `id` to the person's account for as long as a void, the pair cap or the allowance may need that. */
async function noteDeparture(
  tx: Db,
  userId: string,
  id: string,
  repaidAt: number,
  now: number,
): Promise<void> {
  const ratedInServer = and(
    playedBy(id),
    isNotNull(games.serverId),
    or(isVoidable(games), sql`${games.stakes} = 'rated' and ${games.endedAt} is null`),
  );
  // A void that is under way may be of the games from before an earlier deletion.
  const beingVoided = and(eq(moderationLog.playerId, id), sql`${moderationLog.unfinished}`);
  const voidable =
    (await tx.$count(games, ratedInServer)) + (await tx.$count(moderationLog, beingVoided)) > 0;
  const forgetAt = voidable ? now + VOIDABLE_DAYS * DAY : Math.max(await cappedUntil(tx, id), repaidAt);
  if (forgetAt <= now) return;
  await tx.insert(departures).values({ id, fingerprint: fingerprintOf(userId), forgetAt });
}
