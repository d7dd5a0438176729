// A vote game's public board. It is its subject's live message, and the copies that it leaves behind have other ids.

import { and, eq, ne, sql } from "drizzle-orm";
import { type Db, placeholders, prepared, textArray } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { messages } from "../../db/schema.js";
import { type Club, inTransaction } from "../club.js";
import {
  addMessages,
  changeMessage,
  forgetMessages,
  type KeptMessage,
  loadMessage,
  REDRAW_GRACE,
  touched,
} from "../messages/messages.js";
import { addProgrammePost, loadProgramme, type Programme } from "../servers/programme.js";
import { subjectOf } from "../subjects.js";

export interface BoardOptions {
  /** The server's locale in Discord, used unless it has chosen a language. */
  readonly locale: string;
  /** The Discord id of the board that this one replaces. It tells Discord that the post is no repeat. */
  readonly replaces?: string;
  /** Until when the board may be posted again, if it turns out to be buried or deleted. */
  readonly mayReturnUntil?: number;
  /** When a copy was left behind. */
  readonly leftAt?: number;
}

export function boardOf(gameId: string): string {
  return subjectOf("votes", gameId);
}

export async function touchBoards(db: Db, games: readonly { id: string }[], now: number): Promise<void> {
  if (games.length === 0) return;
  await db
    .update(messages)
    .set(touched(at(now)))
    .where(sql`${messages.subject} = any (${textArray(games.map(({ id }) => boardOf(id)))})`);
}

const params = placeholders("id", "now");

const touchIfCurrent = prepared("touch_vote_board", (db) =>
  db
    .update(messages)
    .set(touched(sql`${params.now}::timestamptz`))
    .where(and(eq(messages.subject, params.id), sql`not ${messages.stale}`)),
);

/** A crowd's votes must not queue for one row, so a stale board is left alone. It is drawn twice, and shows them then. */
export async function touchCount({ db, now }: Club, gameId: string): Promise<void> {
  await touchIfCurrent(db, { id: boardOf(gameId), now: new Date(now()).toISOString() });
}

/** Asks for the board at the bottom of the programme's channel, in place of any earlier one. Call it in a transaction. */
export async function postBoard(club: Club, programme: Programme, gameId: string): Promise<void> {
  const { db, now } = club;
  const id = boardOf(gameId);
  const [old] = await db.delete(messages).where(eq(messages.id, id)).returning();
  if (old?.messageId) {
    const options: BoardOptions = { locale: programme.locale, leftAt: now() };
    await addMessages(db, { ...old, id: old.messageId, options, dueAt: now() + REDRAW_GRACE });
  }
  const options = { replaces: old?.messageId ?? undefined };
  await addProgrammePost(club, programme, { subject: id, view: "votes", options });
}

/** Posts the board again, unless `messageId` has been replaced already. So taps that come together post it once. */
export function lowerBoard(club: Club, serverId: string, gameId: string, messageId: string): Promise<void> {
  return inTransaction(club, async (club, tx) => {
    const isCurrent = and(eq(messages.id, boardOf(gameId)), eq(messages.messageId, messageId));
    const [board] = await tx.select({ id: messages.id }).from(messages).where(isCurrent).for("update");
    const programme = board && (await loadProgramme(tx, serverId));
    if (programme?.votes) await postBoard(club, programme, gameId);
  });
}

/** Has the board posted again if need be. Only Discord knows whether it is buried or deleted, so its redraw asks. */
export async function recallBoard(
  club: Club,
  programme: Programme,
  gameId: string,
  until: number,
): Promise<void> {
  const board = await loadMessage(club.db, boardOf(gameId));
  if (!board?.messageId || board.channelId !== programme.channelId) return postBoard(club, programme, gameId);
  const options: BoardOptions = { locale: programme.locale, mayReturnUntil: until };
  await changeMessage(club.db, board.id, { options, canPost: true, canEdit: true, shown: null });
  await touchBoards(club.db, [{ id: gameId }], club.now());
}

/** The redraw that `recallBoard` asked for is done. */
export async function endRecall({ db }: Club, gameId: string): Promise<void> {
  const options = sql`${messages.options} - 'mayReturnUntil'`;
  await db
    .update(messages)
    .set({ options })
    .where(eq(messages.id, boardOf(gameId)));
}

/** The board has been posted, so the copies that it has left behind are to link to it. */
export async function touchCopies({ db, now }: Club, { id, subject }: KeptMessage): Promise<void> {
  await db
    .update(messages)
    .set(touched(at(now())))
    .where(and(eq(messages.subject, subject), ne(messages.id, id)));
}

export function forgetBoards(db: Db, games: readonly { id: string }[]): Promise<void> {
  return forgetMessages(
    db,
    sql`${messages.subject} = any (${textArray(games.map(({ id }) => boardOf(id)))})`,
  );
}
