// An own board is one person's private copy of a game. Only the token of its last interaction can edit it, and
// it is forgotten once it shows the result, or says that it is no longer updated.

import { and, desc, eq, gt, inArray, isNotNull, ne, or, type SQL, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { games, messages, type ShownMove } from "../../db/schema.js";
import { bothHaveMoved } from "../../kalah/sides.js";
import type { Club } from "../club.js";
import { type KeptMessage, newMessage, REDRAW_GRACE } from "../messages/messages.js";
import type { BoardStyle } from "../players/styles.js";
import { parseSubject, subjectOf } from "../subjects.js";
import type { GameRecord, GameRow } from "./record.js";
import type { Tick } from "./time-left.js";

export interface OwnBoardOptions {
  readonly style: BoardStyle;
  readonly language: string;
  readonly textMode: boolean;
  /** A move that waits for the viewer to confirm it. */
  readonly preview: ShownMove | null;
}

/** Every typed move opens a board, and each costs an edit a move, so only the newest are kept current. */
const MAX_PER_VIEWER = 3;
export const MAX_ONLOOKERS = 50;

export const IS_OWN_BOARD: SQL = eq(messages.view, "own-board");

export function ownBoardsOf(viewerId: string): SQL | undefined {
  return and(IS_OWN_BOARD, eq(messages.viewerId, viewerId));
}

function isOfGame(gameId: string): SQL {
  return eq(messages.subject, subjectOf("game", gameId));
}

/** The ids of the games of which somebody has their own board in a channel. */
export async function gamesOpenIn(db: Db, channelId: string, viewerId: string): Promise<string[]> {
  const here = and(ownBoardsOf(viewerId), eq(messages.channelId, channelId));
  const rows = await db.select({ subject: messages.subject }).from(messages).where(here);
  return rows.map(({ subject }) => parseSubject(subject).id);
}

export interface OwnBoard extends Pick<KeptMessage, "serverId" | "shardKey" | "channelId" | "token"> {
  readonly gameId: string;
  readonly messageId: string;
  readonly viewerId: string;
  readonly tokenExpiresAt: number;
  readonly options: OwnBoardOptions;
  /** The version of the game that it shows, or -1 if that is unknown. */
  readonly version: number;
  readonly tick?: Tick;
}

/** Records a board that a reply has shown, whether it is new or was clicked. */
export async function keepOwnBoard({ db, now }: Club, { gameId, tick, ...board }: OwnBoard): Promise<void> {
  const { messageId: id, viewerId, channelId, version, token, tokenExpiresAt, options } = board;
  const { stamp: shown = null, againAt = null } = tick ?? {};
  const subject = subjectOf("game", gameId);
  const row = newMessage({ ...board, id, subject, view: "own-board", canPost: false, shown, dueAt: null });
  const staleIf = (stale: SQL, elseDueAt: number): { stale: SQL; dueAt: SQL } => ({
    stale,
    dueAt: sql`case when ${stale} then ${at(now())} else ${at(elseDueAt)} end`,
  });
  const overtaken = sql`(select ${games.version} from ${games} where ${games.id} = ${gameId}) > ${version}`;
  const behind = sql`${messages.version} > ${version}`;
  const lane = `private ${channelId}`;
  const renewed = { token, tokenExpiresAt, options, shown, failures: 0 };
  await db
    .insert(messages)
    // A move that is being saved just now cannot see a new board, so the board is checked once more soon.
    .values({ ...row, lane, ...staleIf(overtaken, now() + REDRAW_GRACE) })
    .onConflictDoUpdate({
      target: messages.id,
      set: { ...renewed, ...staleIf(behind, Math.min(againAt ?? Infinity, tokenExpiresAt)) },
    });

  const older = db
    .select({ id: messages.id })
    .from(messages)
    .where(and(isOfGame(gameId), ownBoardsOf(viewerId), ne(messages.id, id)))
    .orderBy(desc(messages.tokenExpiresAt), desc(messages.id))
    .offset(MAX_PER_VIEWER - 1);
  await db
    .update(messages)
    .set({ tokenExpiresAt: now(), dueAt: now() })
    .where(and(inArray(messages.id, older), gt(messages.tokenExpiresAt, now())));
}

/**
 * Whether a player's own board has yet to show the latest change. Until both sides have moved, the message of
 * their seek counts too, because it may still become that board.
 */
export async function isOwnBoardComing(db: Db, { id, game }: GameRecord, viewerId: string): Promise<boolean> {
  const coming = and(eq(messages.viewerId, viewerId), messages.stale, isNotNull(messages.dueAt));
  const seek = bothHaveMoved(game) ? undefined : eq(messages.view, "challenge");
  return (await db.$count(messages, and(coming, or(isOfGame(id), seek)))) > 0;
}

export async function isOwnBoardFailing(db: Db, gameId: string, viewerId: string): Promise<boolean> {
  return (
    (await db.$count(messages, and(isOfGame(gameId), ownBoardsOf(viewerId), gt(messages.failures, 0)))) > 0
  );
}

/** Whether one more person may follow the game. Its players always may. */
export async function hasRoomFor(
  { db }: Club,
  { id, firstId, secondId }: GameRow,
  viewerId: string,
): Promise<boolean> {
  const players = [firstId, secondId];
  if (players.includes(viewerId)) return true;
  const viewers = await db
    .selectDistinct({ id: messages.viewerId })
    .from(messages)
    .where(and(isOfGame(id), IS_OWN_BOARD));
  return viewers.filter((viewer) => ![...players, viewerId].includes(viewer.id)).length < MAX_ONLOOKERS;
}
