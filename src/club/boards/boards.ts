import { and, desc, eq, gt, inArray, isNull, lt, ne, type SQL, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { boards, games } from "../../db/schema.js";
import { type Club, HOUR } from "../club.js";
import type { Claim } from "../jobs/job.js";
import { DEFAULT_STYLE } from "../players/styles.js";

// A private board is one person's own copy of a game. It is edited by the token of its last interaction, and its
// record goes once it shows the result, or says that it is no longer updated.

export type Board = typeof boards.$inferSelect;

/** Each board costs an edit a move, and every typed move opens one. Older ones say that they have stopped. */
const MAX_PER_VIEWER = 3;
export const MAX_ONLOOKERS = 50;

export async function loadBoard(db: Db, id: string): Promise<Board | null> {
  return (await db.select().from(boards).where(eq(boards.id, id)))[0] ?? null;
}

/** The ids of the games of which somebody has their own board in a channel. */
export async function gamesOpenIn(db: Db, channelId: string, viewerId: string): Promise<string[]> {
  const here = and(eq(boards.channelId, channelId), eq(boards.viewerId, viewerId));
  return (await db.select({ gameId: boards.gameId }).from(boards).where(here)).map(({ gameId }) => gameId);
}

/** At once if the game has moved on since `version`. */
function dueAfter(club: Club, gameId: string, version: number, liveUntil: SQL): SQL {
  const current = sql`(select ${games.version} from ${games} where ${games.id} = ${gameId})`;
  return sql`case when ${current} > ${version} then ${at(club.now())} else ${liveUntil} end`;
}

/** Records a board that a reply has shown, whether it is new or was clicked. */
export async function keepBoard(
  club: Club,
  board: Omit<Board, "dueAt" | "moved"> & { viewerId: string },
): Promise<void> {
  const { db } = club;
  const row = { ...board, dueAt: dueAfter(club, board.gameId, board.version, at(board.liveUntil)) };
  await db.insert(boards).values(row).onConflictDoUpdate({ target: boards.id, set: row });
  const older = db
    .select({ id: boards.id })
    .from(boards)
    .where(and(eq(boards.gameId, board.gameId), eq(boards.viewerId, board.viewerId), ne(boards.id, board.id)))
    .orderBy(desc(boards.liveUntil), desc(boards.id))
    .offset(MAX_PER_VIEWER - 1);
  const now = club.now();
  await db
    .update(boards)
    .set({ liveUntil: now, dueAt: now })
    .where(and(inArray(boards.id, older), gt(boards.liveUntil, now)));
}

/** Records an edit that the board's job has made. A due time that was set meanwhile stands. */
export async function boardRedrawn(club: Club, claim: Claim, gameId: string, version: number): Promise<void> {
  const next = dueAfter(club, gameId, version, sql`${boards.liveUntil}`);
  const dueAt = sql`case when ${eq(boards.dueAt, claim.until)} then ${next} else least(${boards.dueAt}, ${next}) end`;
  await club.db.update(boards).set({ version, dueAt }).where(eq(boards.id, claim.id));
}

/** Does nothing if a click has given the board a new token. */
export async function forgetBoard({ db }: Club, { id, token }: Board): Promise<void> {
  await db
    .delete(boards)
    .where(and(eq(boards.id, id), token === null ? isNull(boards.token) : eq(boards.token, token)));
}

/**
 * The statement that makes boards due. A locked one is skipped: whoever holds it goes on to compare it with its
 * game.
 */
export function markBoardsDue(where: SQL | undefined, now: number): SQL {
  return sql`update ${boards} set due_at = ${at(now)}
    where id = any (array(select ${boards.id} from ${boards} where ${where} for no key update skip locked))`;
}

/** For a change that the shared board has yet to show, so that no private one waits for that. */
export async function markBoardsBehind(
  club: Club,
  { id, version }: { id: string; version: number },
): Promise<void> {
  await club.db.execute(markBoardsDue(and(eq(boards.gameId, id), lt(boards.version, version)), club.now()));
}

/** Whether somebody has a board of the game that has yet to show this version. */
export async function hasBoardBehind(
  db: Db,
  { id, version }: { id: string; version: number },
  viewerId: string,
): Promise<boolean> {
  const theirs = and(eq(boards.gameId, id), eq(boards.viewerId, viewerId));
  return (await db.$count(boards, and(theirs, lt(boards.version, version)))) > 0;
}

/** Records a game's former shared board, whose edit into a link has failed and is to be tried again. */
export async function keepMovedBoard(
  club: Club,
  post: Pick<
    typeof games.$inferSelect,
    "id" | "messageId" | "serverId" | "channelId" | "shardKey" | "token" | "version"
  >,
): Promise<void> {
  const { id: gameId, messageId: id, serverId, channelId, shardKey, token, version } = post;
  if (id === null) return;
  const unused = { style: DEFAULT_STYLE, language: "", textMode: false };
  const times = { dueAt: club.now(), liveUntil: club.now() + HOUR };
  await club.db
    .insert(boards)
    .values({ id, gameId, serverId, channelId, shardKey, token, version, moved: true, ...unused, ...times })
    .onConflictDoNothing();
}

/** Whether one more person may follow the game. Its players always may. */
export async function hasRoomFor(
  { db }: Club,
  { id, firstId, secondId }: Pick<typeof games.$inferSelect, "id" | "firstId" | "secondId">,
  viewerId: string,
): Promise<boolean> {
  const players = [firstId, secondId];
  if (players.includes(viewerId)) return true;
  const viewers = await db.selectDistinct({ id: boards.viewerId }).from(boards).where(eq(boards.gameId, id));
  return viewers.filter((viewer) => ![...players, viewerId].includes(viewer.id)).length < MAX_ONLOOKERS;
}
