import {
  and,
  between,
  eq,
  getTableColumns,
  inArray,
  isNotNull,
  isNull,
  max,
  or,
  type SQL,
  type SQLWrapper,
  sql,
} from "drizzle-orm";
import { transact } from "../../db/database.js";
import {
  bars,
  boards,
  challenges,
  games,
  isVoidable,
  memberships,
  moderationLog,
  servers,
  tournaments,
  troubles,
} from "../../db/schema.js";
import { markBoardsDue } from "../boards/boards.js";
import { type Club, DAY, HOUR } from "../club.js";
import { selectGames, toGameRecord } from "../games/record.js";
import { gameEnded } from "../games/turns.js";
import { changeGames, saveChange } from "../games/writer.js";
import { forgetLobby } from "../lobby/lobbies.js";
import { lockRows } from "../locks.js";
import { retireBoardsIn } from "../posts.js";
import { markBarred } from "../ratings/ranking.js";
import { forgetRoles } from "../roles/setup.js";
import { narrowSeeks } from "../seeks/anywhere.js";
import { notifyEntrants } from "../tournaments/notices.js";
import { loadTournament, type Tournament, UNFINISHED } from "../tournaments/record.js";

/** How long a server's settings and moderation records outlast the bot's removal. docs/privacy.md states it. */
export const KEPT_AFTER_REMOVAL = 30 * DAY;

const GAMES_AT_ONCE = 50;

/** Ends what is under way in servers that the bot is no longer in, at nobody's cost. Safe to run again. */
export async function stopServers(club: Club, ids: string[]): Promise<void> {
  const { db } = club;
  // Tournaments go first, so that none starts a game after the games have been ended.
  await transact(db, async (tx) => {
    const here = inArray(tournaments.serverId, ids);
    const active = and(here, or(UNFINISHED, isNotNull(tournaments.redrawAt), isNotNull(tournaments.dueAt)));
    await lockRows(tx, tournaments, active);
    const unfinished = await tx.select({ id: tournaments.id }).from(tournaments).where(and(here, UNFINISHED));
    const ifUnfinished = (value: string, otherwise: SQLWrapper): SQL =>
      sql`case when ${UNFINISHED} then ${value} else ${otherwise} end`;
    await tx
      .update(tournaments)
      .set({
        state: ifUnfinished("cancelled", tournaments.state),
        cancelReason: ifUnfinished("bot-removed", tournaments.cancelReason),
        weekly: sql`${tournaments.nextId} is not null`,
        version: sql`${tournaments.version} + 1`,
        ...{ dueAt: null, redrawAt: null, canPost: false },
      })
      .where(active);
    for (const { id } of unfinished) {
      const tournament = (await loadTournament(tx, id)) as Tournament;
      await notifyEntrants(tx, tournament, "cancelled", club.now(), null, [tournament.organiserId]);
    }
  });
  await abortGames(club, ids);
  await retireBoardsIn(club, ids);
  const toShow = or(isNotNull(games.redrawAt), isNotNull(games.alertAt), isNotNull(games.noticeAt));
  await changeGames(db, and(inArray(games.serverId, ids), toShow), {
    redrawAt: null,
    alertAt: null,
    noticeAt: null,
  });
  const ofTheirGames = sql`exists (select from ${games} where ${games.id} = ${boards.gameId} and ${inArray(games.serverId, ids)})`;
  await db.execute(markBoardsDue(ofTheirGames, club.now()));
  await narrowSeeks(club, ids);
  // An open challenge expires as usual, but with no message left to edit.
  await transact(db, (tx) =>
    tx
      .update(challenges)
      .set({ redrawAt: null, searchAt: null, announceAt: null, canPost: false, token: null })
      .where(inArray(challenges.serverId, ids)),
  );
  await db.update(servers).set({ puzzleAt: null }).where(inArray(servers.id, ids));
}

/** The bot is back in a server, so the messages of what `stopServers` ended there can be put right. */
export async function redrawStopped({ db, now }: Club, id: string, removedAt: number): Promise<void> {
  const aborted = and(eq(games.endReason, "aborted"), between(games.endedAt, removedAt - HOUR, removedAt));
  await changeGames(db, and(eq(games.serverId, id), aborted), { redrawAt: now() });
  const cancelled = and(eq(tournaments.state, "cancelled"), eq(tournaments.canPost, false));
  await db
    .update(tournaments)
    .set({ canPost: true, redrawAt: now() })
    .where(and(eq(tournaments.serverId, id), cancelled));
  await db
    .update(challenges)
    .set({ canPost: true })
    .where(and(eq(challenges.serverId, id), eq(challenges.state, "open")));
}

/** Not through `changeGame`, which would first let the flag fall of a player who could no longer move. */
async function abortGames(club: Club, serverIds: string[]): Promise<void> {
  const running = and(inArray(games.serverId, serverIds), isNull(games.endedAt));
  for (;;) {
    const records = (await selectGames(club.db).where(running).limit(GAMES_AT_ONCE)).map(toGameRecord);
    if (records.length === 0) return;
    await Promise.all(
      records.map((record) => saveChange(club.db, record, gameEnded(record, "aborted", null, club.now()))),
    );
  }
}

const {
  id: _id,
  shardKey: _shardKey,
  season: _season,
  locale: _locale,
  ...SETTINGS
} = getTableColumns(servers);
const DEFAULT_SETTINGS = Object.fromEntries(Object.keys(SETTINGS).map((key) => [key, sql`default`]));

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
    await markBarred(
      tx,
      id,
      lifted.map(({ userId }) => userId),
      { barred: false },
    );
    for (const table of [moderationLog, troubles]) await tx.delete(table).where(eq(table.serverId, id));
    await forgetLobby(tx, id);
    await forgetRoles(tx, id);
    // The season's number stays. Without it, new games would be rated on the first season's ladder.
    if (server && server.season > 1)
      await tx
        .update(servers)
        .set({ ...DEFAULT_SETTINGS, locale: "en-US" })
        .where(here);
    else await tx.delete(servers).where(here);
    await tx.delete(memberships).where(membership);
  });
}
