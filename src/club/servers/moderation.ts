import { and, desc, eq, getTableColumns, inArray, isNotNull, isNull, type SQL, sql } from "drizzle-orm";
import { type Db, transact } from "../../db/database.js";
import { bars, games, moderationLog, players, servers, tournaments } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import type { Club, Person, Place } from "../club.js";
import { changeGame } from "../games/change.js";
import { type GameRecord, playedBy, selectGames, toGameRecord } from "../games/record.js";
import { gameEnded } from "../games/turns.js";
import { changeGames } from "../games/writer.js";
import { lockRows } from "../locks.js";
import { nameIn, upsertPlayer } from "../players/players.js";
import { unrate } from "../ratings/recompute.js";
import { type ClubResult, refuse } from "../refusal.js";
import { anyBarred, settingsOf, upsertServer } from "./servers.js";

/** Somebody whose Manage Server permission has just been checked. Their actions affect only that server. */
export interface Moderator {
  readonly person: Person;
  readonly place: Place & { readonly serverId: string };
}

type Entry = typeof moderationLog.$inferSelect;
export type LoggedAction = Entry & {
  readonly moderatorName: string | null;
  readonly playerName: string | null;
};

export interface ModerationPanel {
  readonly season: number;
  readonly running: readonly GameRecord[];
  readonly rated: readonly GameRecord[];
  readonly log: readonly LoggedAction[];
  readonly subject: { readonly id: string; readonly barred: boolean } | null;
}

const LISTED_GAMES = 25;
const LISTED_ACTIONS = 8;

/** The server's running games, rated games and latest actions, or only those of one player. */
export async function moderationPanel(
  { db }: Club,
  serverId: string,
  playerId: string | null,
): Promise<ModerationPanel> {
  const listed = async (condition: SQL | undefined, order: SQL): Promise<GameRecord[]> => {
    const here = and(eq(games.serverId, serverId), playerId ? playedBy(playerId) : undefined, condition);
    return (await selectGames(db).where(here).orderBy(order).limit(LISTED_GAMES)).map(toGameRecord);
  };
  const log = await db
    .select({
      ...getTableColumns(moderationLog),
      moderatorName: nameIn(serverId, moderationLog.moderatorId),
      playerName: nameIn(serverId, moderationLog.playerId),
    })
    .from(moderationLog)
    .where(
      and(eq(moderationLog.serverId, serverId), playerId ? eq(moderationLog.playerId, playerId) : undefined),
    )
    .orderBy(desc(moderationLog.id))
    .limit(LISTED_ACTIONS);
  return {
    season: (await settingsOf(db, serverId)).season,
    running: await listed(isNull(games.endedAt), sql`${games.turnStartedAt}`),
    rated: await listed(and(eq(games.stakes, "rated"), isNotNull(games.outcome)), desc(games.startedAt)),
    log,
    subject: playerId ? { id: playerId, barred: await anyBarred(db, serverId, [playerId]) } : null,
  };
}

async function logAction(
  tx: Db,
  { person, place }: Moderator,
  entry: Pick<Entry, "action" | "at"> & Partial<Pick<Entry, "playerId" | "detail">>,
): Promise<void> {
  await upsertPlayer(tx, person, place.serverId);
  if (entry.playerId) await tx.insert(players).values({ id: entry.playerId }).onConflictDoNothing();
  await tx.insert(moderationLog).values({ ...entry, serverId: place.serverId, moderatorId: person.id });
}

/** No game in the server is rated until the transaction ends. */
async function lockServer(tx: Db, { place }: Moderator): Promise<void> {
  await upsertServer(tx, place);
  await lockRows(tx, servers, eq(servers.id, place.serverId), "update");
}

/** Ends a game with no result. */
export function endGame(club: Club, moderator: Moderator, gameId: string): Promise<ClubResult<GameRecord>> {
  return changeGame(
    club,
    gameId,
    (game, now) => {
      if (game.serverId !== moderator.place.serverId) return refuse("no-such-game");
      return game.endedAt === null
        ? succeed({ ...gameEnded(game, "moderator", null, now), redrawAt: now })
        : refuse("game-over");
    },
    (tx) => logAction(tx, moderator, { action: "end", detail: gameId, at: club.now() }),
  );
}

/** Voids one game, or all of a player's. Returns how many. */
export function voidGames(
  club: Club,
  moderator: Moderator,
  which: { gameId: string } | { playerId: string },
): Promise<ClubResult<number>> {
  const { serverId } = moderator.place;
  return transact(club.db, async (tx) => {
    const at = club.now();
    const single = "gameId" in which;
    const chosen = single ? eq(games.id, which.gameId) : playedBy(which.playerId);
    const voided = await changeGames(
      tx,
      and(chosen, eq(games.serverId, serverId), eq(games.stakes, "rated"), isNotNull(games.outcome)),
      // When all of a player's games are voided, skip the redraws: hundreds of edits would delay other games.
      { stakes: "voided", ...(single && { redrawAt: at }) },
    );
    if (voided.length === 0) return refuse("not-rated");
    const affected = inArray(
      tournaments.id,
      voided.flatMap(({ tournamentId }) => tournamentId ?? []),
    );
    await lockRows(tx, tournaments, affected);
    await tx.update(tournaments).set({ dueAt: at }).where(affected);
    await lockServer(tx, moderator);
    const entry = single
      ? ({ action: "void", detail: which.gameId } as const)
      : ({ action: "void-all", playerId: which.playerId, detail: String(voided.length) } as const);
    await logAction(tx, moderator, { ...entry, at });
    await unrate(
      tx,
      serverId,
      voided.map(({ id }) => id),
    );
    return succeed(voided.length);
  });
}

/** Barring a person also makes their running games in this server unrated. */
export function setBarred(
  club: Club,
  moderator: Moderator,
  userId: string,
  { barred }: { barred: boolean },
): Promise<void> {
  const { serverId } = moderator.place;
  return transact(club.db, async (tx) => {
    const at = club.now();
    const changed = barred
      ? await tx.insert(bars).values({ serverId, userId }).onConflictDoNothing().returning()
      : await tx
          .delete(bars)
          .where(and(eq(bars.serverId, serverId), eq(bars.userId, userId)))
          .returning();
    if (changed.length === 0) return;
    if (barred) {
      const running = and(playedBy(userId), eq(games.serverId, serverId), isNull(games.endedAt));
      await changeGames(tx, and(running, eq(games.stakes, "rated")), { stakes: "barred", redrawAt: at });
    }
    await logAction(tx, moderator, { action: barred ? "bar" : "unbar", playerId: userId, at });
  });
}

/** Does nothing unless `after` is still the current season, so that a double click starts only one. */
export function startSeason(club: Club, moderator: Moderator, after: number): Promise<void> {
  return transact(club.db, async (tx) => {
    await lockServer(tx, moderator);
    const started = await tx
      .update(servers)
      .set({ season: after + 1 })
      .where(and(eq(servers.id, moderator.place.serverId), eq(servers.season, after)))
      .returning();
    if (started.length > 0)
      await logAction(tx, moderator, { action: "season", detail: String(after + 1), at: club.now() });
  });
}
