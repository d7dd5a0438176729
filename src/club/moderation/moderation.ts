import { and, desc, eq, inArray, isNull, lte, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { type Db, rowsOf, subquery } from "../../db/database.js";
import { bars, games, isVoidable, moderationLog, players, servers } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { closeBarred } from "../challenges/challenges.js";
import { type Club, inTransaction, type Person, type Place } from "../club.js";
import { publish } from "../events.js";
import { changeGame } from "../games/change.js";
import { type GameRecord, playedBy } from "../games/record.js";
import { withEnding } from "../games/turns.js";
import { changeGames } from "../games/writer.js";
import { lockRows } from "../locks.js";
import { addMessages } from "../messages/messages.js";
import { lockPlayers, nameIn, upsertPlayer } from "../players/players.js";
import { markBarred } from "../ratings/ranking.js";
import { finishSeason } from "../ratings/seasons.js";
import { standingsChanged } from "../ratings/standings.js";
import { type ClubResult, refuse } from "../refusal.js";
import { settingsOf, upsertServer } from "../servers/servers.js";
import { subjectOf } from "../subjects.js";
import { followBar } from "../tournaments/moderation.js";

/** Somebody whose Manage Server permission has just been checked. Their actions affect only that server. */
export interface Moderator {
  readonly person: Person;
  readonly place: Place & { readonly serverId: string };
}

type Entry = typeof moderationLog.$inferSelect;

/** A tournament's games begin together, so the id decides among them, and pages neither skip nor repeat one. */
export const LATEST_FIRST: readonly SQL[] = [desc(games.startedAt), desc(games.id)];

/** The ids of a server's rated games that have a result, or of those played under one of `playerIds`, latest first. */
export async function latestVoidable(
  db: Db,
  { serverId, playerIds, endedBy }: { serverId: string; playerIds: string[] | null; endedBy?: number },
  limit: number,
): Promise<string[]> {
  const voidable = and(
    eq(games.serverId, serverId),
    isVoidable(games),
    endedBy === undefined ? undefined : lte(games.endedAt, endedBy),
  );
  // One query for each seat, because an "or" would read and sort all of the player's games.
  const seats = playerIds?.flatMap((id) => [eq(games.firstId, id), eq(games.secondId, id)]) ?? [undefined];
  const found: { id: string; startedAt: number }[] = [];
  for (const seat of seats) {
    const selected = db.select({ id: games.id, startedAt: games.startedAt }).from(games);
    found.push(
      ...(await selected
        .where(and(voidable, seat))
        .orderBy(...LATEST_FIRST)
        .limit(limit)),
    );
  }
  return found
    .sort((a, b) => b.startedAt - a.startedAt || (a.id < b.id ? 1 : -1))
    .slice(0, limit)
    .map(({ id }) => id);
}

export function runningWith(
  stakes: GameRecord["stakes"][],
  serverId: string,
  playerIds: readonly string[],
): SQL | undefined {
  const running = and(eq(games.serverId, serverId), isNull(games.endedAt));
  return and(running, or(...playerIds.map(playedBy)), inArray(games.stakes, stakes));
}

export async function logAction(
  tx: Db,
  { person, place }: Moderator,
  entry: Pick<Entry, "action" | "at"> & Partial<Pick<Entry, "playerId" | "detail" | "unfinished">>,
): Promise<void> {
  await upsertPlayer(tx, person, place.serverId);
  if (entry.playerId) await tx.insert(players).values({ id: entry.playerId }).onConflictDoNothing();
  await tx.insert(moderationLog).values({ ...entry, serverId: place.serverId, moderatorId: person.id });
}

/** Locks the moderator's server, so that no game there is rated until the transaction ends. */
export async function lockServer(tx: Db, { place }: Moderator): Promise<void> {
  await upsertServer(tx, place);
  await lockRows(tx, servers, eq(servers.id, place.serverId), "update");
}

/** Ends a game with no result. */
export function endGame(club: Club, moderator: Moderator, gameId: string): Promise<ClubResult<GameRecord>> {
  return changeGame(
    club,
    gameId,
    (game, now) =>
      game.endedAt === null
        ? succeed({ ...withEnding("moderator", null, now), showAt: now })
        : refuse("game-over"),
    (tx) => logAction(tx, moderator, { action: "end", detail: gameId, at: club.now() }),
  );
}

/** False for a barred person whose data has been deleted since: then neither a name nor the server's log has their id. */
export function isKnownIn(serverId: string, userId: SQLWrapper): SQL<boolean> {
  return subquery(sql`(${nameIn(serverId, userId)} is not null
    or exists (select from moderation_log l where l.server_id = ${serverId} and l.player_id = ${userId}))`);
}

/** Barring a person also cancels their rated offers in this server, makes their running games there unrated, and takes them off its leaderboards. */
export function setBarred(
  club: Club,
  moderator: Moderator,
  userId: string,
  { barred }: { barred: boolean },
): Promise<void> {
  const { serverId } = moderator.place;
  return inTransaction(club, async (club, tx) => {
    const at = club.now();
    const changed = barred
      ? await tx.insert(bars).values({ serverId, userId, since: at }).onConflictDoNothing().returning()
      : await tx
          .delete(bars)
          .where(and(eq(bars.serverId, serverId), eq(bars.userId, userId)))
          .returning();
    if (changed.length === 0) return;
    if (barred) {
      await closeBarred(club, serverId, userId);
      await changeGames(tx, runningWith(["rated"], serverId, [userId]), { stakes: "barred", showAt: at });
      await followBar(tx, serverId, userId, at);
    }
    await lockServer(tx, moderator);
    await lockPlayers(tx, [moderator.person.id, userId]);
    // Lifting a bar must not put a deleted person's id back in the log.
    const [person] = await rowsOf<{ known: boolean }>(
      tx,
      sql`select ${isKnownIn(serverId, sql`${userId}`)} as known`,
    );
    const playerId = barred || person?.known ? userId : null;
    await logAction(tx, moderator, { action: barred ? "bar" : "unbar", playerId, at });
    await markBarred(tx, serverId, [userId], { barred });
    await publish(club, tx, standingsChanged, { serverId });
  });
}

/** Does nothing and returns false unless `after` is still the current season, so that a double click starts only one. */
export function startSeason(club: Club, moderator: Moderator, after: number): Promise<boolean> {
  const { serverId, shardKey, channelId, locale, hasSendPermission } = moderator.place;
  return inTransaction(club, async (club, tx) => {
    await lockServer(tx, moderator);
    if ((await settingsOf(tx, serverId)).season !== after) return false;
    const at = club.now();
    await logAction(tx, moderator, { action: "season", detail: String(after + 1), at });
    const subject = subjectOf("season", await finishSeason(club, serverId, after));
    const site = { serverId, shardKey, channelId, options: { locale } };
    if (hasSendPermission) await addMessages(tx, { ...site, subject, view: "season-podium", dueAt: at });
    return true;
  });
}
