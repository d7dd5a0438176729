import { and, eq, inArray, isNotNull, isNull, max, or, sql } from "drizzle-orm";
import { transact } from "../../db/database.js";
import {
  bars,
  challenges,
  games,
  isVoidable,
  memberships,
  moderationLog,
  notices,
  servers,
  tournaments,
  troubles,
} from "../../db/schema.js";
import { type Club, DAY, HOUR, inTransaction } from "../club.js";
import { publish } from "../events.js";
import { selectGames, toGameRecord } from "../games/record.js";
import { withEnding } from "../games/turns.js";
import { saveChange } from "../games/writer.js";
import { lockRows } from "../locks.js";
import { markBarred } from "../ratings/ranking.js";
import { narrowSeeks } from "../seeks/anywhere.js";
import { serverForgotten, serversLeft, settingsChanged } from "../servers/events.js";
import { DEFAULT_SETTINGS } from "../servers/servers.js";
import { subjectIn } from "../subjects.js";
import { saveTournament } from "../tournaments/change.js";
import { cancelled } from "../tournaments/opening.js";
import { loadTournament, type Tournament, UNFINISHED } from "../tournaments/record.js";

/** How long a server's settings and moderation records outlast the bot's removal. docs/privacy.md states it. */
export const KEPT_AFTER_REMOVAL = 30 * DAY;

const GAMES_AT_ONCE = 50;

/** Ends what is under way in servers that the bot is no longer in, at nobody's cost. Safe to run again. */
export async function stopServers(club: Club, ids: string[]): Promise<void> {
  const { db } = club;
  // Tournaments go first, so that none starts a game after the games have been ended.
  await inTransaction(club, async (club, tx) => {
    const here = inArray(tournaments.serverId, ids);
    const active = and(here, or(UNFINISHED, isNotNull(tournaments.dueAt)));
    await lockRows(tx, tournaments, active);
    const unfinished = await tx.select({ id: tournaments.id }).from(tournaments).where(and(here, UNFINISHED));
    await tx
      .update(tournaments)
      .set({
        weekly: sql`${tournaments.nextId} is not null`,
        dueAt: sql`case when ${UNFINISHED} then ${tournaments.dueAt} end`,
      })
      .where(active);
    for (const { id } of unfinished) {
      const tournament = (await loadTournament(tx, id)) as Tournament;
      const change = await cancelled(club, tournament, "bot-removed");
      await saveTournament(club, tournament, { ...change, dueAt: null, showAt: club.now() });
    }
  });
  await abortGames(club, ids);
  const theirGames = db
    .select({ subject: subjectIn("game", games.id) })
    .from(games)
    .where(inArray(games.serverId, ids));
  await db.delete(notices).where(inArray(notices.subject, theirGames));
  await narrowSeeks(club, ids);
  await transact(db, (tx) =>
    tx.update(challenges).set({ searchAt: null }).where(inArray(challenges.serverId, ids)),
  );
  for (const serverId of ids) await publish(club, db, settingsChanged, { serverId });
  await publish(club, db, serversLeft, ids);
}

/** This avoids `changeGame`, which would first let a player who could no longer move lose on time. */
async function abortGames(club: Club, serverIds: string[]): Promise<void> {
  const running = and(inArray(games.serverId, serverIds), isNull(games.endedAt));
  for (;;) {
    const records = (await selectGames(club.db).where(running).limit(GAMES_AT_ONCE)).map(toGameRecord);
    if (records.length === 0) return;
    const now = club.now();
    await Promise.all(
      records.map((record) =>
        saveChange(club.db, record, { ...withEnding("aborted", null, now), showAt: now }, now),
      ),
    );
  }
}

/** Deletes a server's settings and moderation records, if that is still due. Its games and ladders stay. */
export function forgetServer(club: Club, id: string): Promise<void> {
  const [here, membership] = [eq(servers.id, id), eq(memberships.id, id)];
  return transact(club.db, async (tx) => {
    const [server] = await tx.select().from(servers).where(here).for("update");
    const [{ forgetAt } = { forgetAt: null }] = await tx
      .select()
      .from(memberships)
      .where(membership)
      .for("update");
    const now = club.now();
    if (forgetAt === null || forgetAt > now) return;

    // People can play on without the bot, through a user install, and then the bars and settings are in use.
    const [played] = await tx
      .select({ at: max(games.startedAt) })
      .from(games)
      .where(and(eq(games.serverId, id), isVoidable(games)));
    const keptUntil = server?.recomputeAt ? now + HOUR : (played?.at ?? 0) + KEPT_AFTER_REMOVAL;
    if (keptUntil > now) {
      await tx.update(memberships).set({ forgetAt: keptUntil }).where(membership);
      return;
    }

    const lifted = await tx.delete(bars).where(eq(bars.serverId, id)).returning();
    const userIds = lifted.map(({ userId }) => userId);
    await markBarred(tx, id, userIds, { barred: false });
    for (const table of [moderationLog, troubles]) await tx.delete(table).where(eq(table.serverId, id));
    await publish(club, tx, serverForgotten, { serverId: id });
    // The season's number stays. Without it, new games would be rated on the first season's ladder.
    if (server && server.season > 1)
      await tx
        .update(servers)
        .set({ ...DEFAULT_SETTINGS, season: server.season, locale: "en-US" })
        .where(here);
    else await tx.delete(servers).where(here);
    await tx.delete(memberships).where(membership);
  });
}
