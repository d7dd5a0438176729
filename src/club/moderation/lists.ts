// What a moderator reads: a server's games and its log.

import { and, desc, eq, exists, getTableColumns, inArray, isNull, or, type SQL, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { games, isVoidable, moderationLog } from "../../db/schema.js";
import type { Club } from "../club.js";
import { type GameRecord, playedBy, selectGames, toGameRecord } from "../games/record.js";
import { allIdsOf } from "../players/departures.js";
import { nameIn } from "../players/players.js";
import { idsOf } from "../queries.js";
import { anyBarred, settingsOf } from "../servers/servers.js";
import { LATEST_FIRST, latestVoidable } from "./moderation.js";

/** A whole server, or one player in it. */
export interface Scope {
  readonly serverId: string;
  readonly playerId: string | null;
}

interface Paged {
  readonly playerId: string | null;
  readonly page: number;
  readonly pages: number;
}

export type LoggedAction = typeof moderationLog.$inferSelect & {
  readonly moderatorName: string | null;
  readonly playerName: string | null;
  /** The game that was ended or voided. */
  readonly game: GameRecord | null;
};

export interface LogPage extends Paged {
  readonly entries: readonly LoggedAction[];
}

export interface GamePage extends Paged {
  readonly kind: "running" | "rated";
  readonly records: readonly GameRecord[];
  /** Latest first: each month in which a rated game began, and the page of its last one. */
  readonly months: readonly { readonly at: number; readonly page: number }[];
}

export interface ModerationPanel {
  readonly season: number;
  readonly recomputing: boolean;
  readonly running: readonly GameRecord[];
  readonly rated: readonly GameRecord[];
  readonly log: readonly LoggedAction[];
  /** Which lists go on beyond what the panel holds. */
  readonly more: Readonly<Record<"running" | "rated" | "log", boolean>>;
  readonly subject: { readonly id: string; readonly barred: boolean } | null;
}

/** As many as a menu holds. */
const GAMES_PER_PAGE = 25;
/** An entry can have three long names, and more such entries would not fit one message. */
const ACTIONS_PER_PAGE = 5;
const ACTIONS_ON_PANEL = 3;
const LONGEST_WAITING_FIRST = [sql`${games.turnStartedAt}`, desc(games.id)];

function pageAmong(count: number, size: number, requested: number): { page: number; pages: number } {
  const pages = Math.max(1, Math.ceil(count / size));
  return { page: Math.min(requested, pages - 1), pages };
}

/** A private game is not a moderator's to see. */
function runningIn({ serverId, playerId }: Scope): SQL | undefined {
  const running = and(eq(games.serverId, serverId), isNull(games.endedAt), games.shared);
  return and(running, playerId ? playedBy(playerId) : undefined);
}

async function gameIds(
  db: Db,
  where: SQL | undefined,
  order: readonly SQL[],
  skip: number,
): Promise<string[]> {
  const selected = db.select({ id: games.id }).from(games).where(where);
  // One more than a page tells whether the list goes on.
  return idsOf(
    await selected
      .orderBy(...order)
      .offset(skip)
      .limit(GAMES_PER_PAGE + 1),
  );
}

/** At most a page of games, in the order of their ids. */
async function loadGames(db: Db, ids: readonly string[]): Promise<GameRecord[]> {
  const wanted = ids.slice(0, GAMES_PER_PAGE);
  const rows = await selectGames(db).where(inArray(games.id, wanted));
  return rows.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)).map(toGameRecord);
}

/** The start of each list. */
export async function moderationPanel(
  { db }: Club,
  serverId: string,
  playerId: string | null,
): Promise<ModerationPanel> {
  const { season, recomputeAt } = await settingsOf(db, serverId);
  const playerIds = playerId ? await allIdsOf(db, playerId) : null;
  const running = await gameIds(db, runningIn({ serverId, playerId }), LONGEST_WAITING_FIRST, 0);
  const rated = await latestVoidable(db, { serverId, playerIds }, GAMES_PER_PAGE + 1);
  const log = await loadActions(db, loggedIn(db, serverId, playerIds), 0, ACTIONS_ON_PANEL + 1);
  return {
    season,
    recomputing: recomputeAt !== null,
    running: await loadGames(db, running),
    rated: await loadGames(db, rated),
    log: log.slice(0, ACTIONS_ON_PANEL),
    more: {
      running: running.length > GAMES_PER_PAGE,
      rated: rated.length > GAMES_PER_PAGE,
      log: log.length > ACTIONS_ON_PANEL,
    },
    subject: playerId ? { id: playerId, barred: await anyBarred(db, serverId, [playerId]) } : null,
  };
}

export async function runningPage({ db }: Club, scope: Scope, requested: number): Promise<GamePage> {
  const paged = pageAmong(await db.$count(games, runningIn(scope)), GAMES_PER_PAGE, requested);
  const ids = await gameIds(db, runningIn(scope), LONGEST_WAITING_FIRST, paged.page * GAMES_PER_PAGE);
  return { ...scope, ...paged, kind: "running", records: await loadGames(db, ids), months: [] };
}

export async function ratedPage({ db }: Club, scope: Scope, requested: number): Promise<GamePage> {
  const { serverId, playerId } = scope;
  const theirs = playerId ? or(...(await allIdsOf(db, playerId)).map(playedBy)) : undefined;
  const voidable = and(eq(games.serverId, serverId), isVoidable(games), theirs);
  const month = sql`date_trunc('month', ${games.startedAt} at time zone 'UTC')`;
  const counted = await db
    .select({
      at: sql`extract(epoch from ${month}) * 1000`.mapWith(Number),
      count: sql<number>`count(*)::int`,
    })
    .from(games)
    .where(voidable)
    .groupBy(month)
    .orderBy(desc(month));
  let total = 0;
  const months = counted.map(({ at, count }) => {
    const page = Math.floor(total / GAMES_PER_PAGE);
    total += count;
    return { at, page };
  });
  const paged = pageAmong(total, GAMES_PER_PAGE, requested);
  const ids = await gameIds(db, voidable, LATEST_FIRST, paged.page * GAMES_PER_PAGE);
  return { ...scope, ...paged, kind: "rated", records: await loadGames(db, ids), months };
}

const IS_LOGGED_GAME = and(
  inArray(moderationLog.action, ["end", "void"]),
  eq(games.id, moderationLog.detail),
);

function loggedIn(db: Db, serverId: string, playerIds: string[] | null): SQL | undefined {
  const here = eq(moderationLog.serverId, serverId);
  if (!playerIds) return here;
  const theirGame = and(IS_LOGGED_GAME, or(...playerIds.map(playedBy)));
  const onTheirGame = exists(db.select({ id: games.id }).from(games).where(theirGame));
  return and(here, or(inArray(moderationLog.playerId, playerIds), onTheirGame));
}

async function loadActions(
  db: Db,
  where: SQL | undefined,
  skip: number,
  limit: number,
): Promise<LoggedAction[]> {
  const entries = await db
    .select({
      ...getTableColumns(moderationLog),
      moderatorName: nameIn(moderationLog.serverId, moderationLog.moderatorId),
      playerName: nameIn(moderationLog.serverId, moderationLog.playerId),
    })
    .from(moderationLog)
    .where(where)
    .orderBy(desc(moderationLog.id))
    .offset(skip)
    .limit(limit);
  const records = await loadGames(
    db,
    entries.flatMap(({ detail }) => detail ?? []),
  );
  return entries.map((entry) => ({ ...entry, game: records.find(({ id }) => id === entry.detail) ?? null }));
}

export async function logPage(
  { db }: Club,
  { serverId, playerId }: Scope,
  requested: number,
): Promise<LogPage> {
  const logged = loggedIn(db, serverId, playerId ? await allIdsOf(db, playerId) : null);
  const paged = pageAmong(await db.$count(moderationLog, logged), ACTIONS_PER_PAGE, requested);
  const entries = await loadActions(db, logged, paged.page * ACTIONS_PER_PAGE, ACTIONS_PER_PAGE);
  return { ...paged, playerId, entries };
}
