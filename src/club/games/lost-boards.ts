// A deleted board is posted again, and its clock is stopped from the last moment at which it is known to have been
// there. Discord reports a deleted thread or channel. A deleted message is found only by an edit.

import { and, eq, exists, inArray, isNotNull, isNull, or, sql } from "drizzle-orm";
import { transact } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { games, messages, notices } from "../../db/schema.js";
import type { Club } from "../club.js";
import { changeMessage } from "../messages/messages.js";
import { queueNotices } from "../notifications/outbox.js";
import type { DeletedChannel } from "../servers/events.js";
import { subjectOf } from "../subjects.js";
import { boardNotices } from "./alerts.js";
import { pause } from "./pauses.js";
import { type GameRecord, IS_LIVE_BOARD, selectGames, sideOnTurn, toGameRecord } from "./record.js";
import { otherChannelOf } from "./threads.js";
import { awayAfter, timeForTurn } from "./turns.js";
import { changeGames } from "./writer.js";

/** The options of a board that takes the place of a deleted one. */
export interface Replacement {
  /** The id of the deleted message. */
  readonly replaces?: string;
}

interface Loss {
  /** Where to post the board again. If there is no such place, the clock waits for a player to open the game. */
  readonly channelId: string | null;
  /** The most time that the player on turn can have had when the board went. */
  readonly leftMs: number;
}

export async function boardLost(
  { db, now }: Club,
  record: GameRecord,
  { channelId, leftMs }: Loss,
): Promise<void> {
  const { id, messageId, deadline, turnStartedAt, game } = record;
  const side = sideOnTurn(record);
  if (!side || deadline === null) return;
  const since = Math.max(turnStartedAt, deadline - Math.min(leftMs, timeForTurn(record, game, side)));
  const subject = subjectOf("game", id);
  const unmoved = and(
    IS_LIVE_BOARD,
    eq(messages.channelId, record.channelId),
    sql`${messages.messageId} is not distinct from ${messageId}`,
  );
  await transact(db, async (tx) => {
    const stillThere = and(eq(games.id, id), exists(tx.select().from(messages).where(unmoved)));
    if ((await pause(tx, stillThere, "board", at(Math.min(since, now())))).length === 0) return;
    const canPost = channelId !== null;
    const awayMs = canPost ? awayAfter(record, game) : null;
    await changeGames(tx, eq(games.id, id), { alertAt: awayMs && now() + awayMs });
    await changeMessage(tx, subject, {
      ...{ channelId: channelId ?? record.channelId, canPost, canEdit: canPost, stale: true, dueAt: now() },
      ...{ messageId: null, token: null, tokenExpiresAt: null, shown: null, failures: 0 },
      ...(messageId && { options: { replaces: messageId } satisfies Replacement }),
    });
    // The alerts so far link to the deleted board. With another occasion they are no longer true.
    const alerts = and(eq(notices.subject, subject), inArray(notices.kind, ["turn", "deadline"]));
    await tx
      .update(notices)
      .set({ occasion: sql`${notices.id}`, dueAt: now() })
      .where(alerts);
    if (!canPost) await queueNotices(tx, boardNotices(record, "lost"), now());
  });
}

/** Moves the games between people out of a deleted channel. */
export async function rehouseGames(club: Club, { serverId, id, refugeId }: DeletedChannel): Promise<void> {
  const running = and(eq(games.serverId, serverId), isNull(games.endedAt), isNull(games.level), games.shared);
  for (const row of await selectGames(club.db).where(
    and(running, eq(messages.channelId, id), or(isNotNull(messages.messageId), messages.canPost)),
  )) {
    const record = toGameRecord(row);
    const channelId = (await otherChannelOf(club, record)) ?? refugeId;
    await boardLost(club, record, { channelId, leftMs: (record.deadline ?? 0) - club.now() });
  }
}

/** Whether the game's board was deleted with its channel, and the bot has found nowhere to post another. */
export function isHomeless({ shared, endedAt, messageId, canPost }: GameRecord): boolean {
  return shared && endedAt === null && messageId === null && !canPost;
}

/** Has the board of a homeless game posted in this channel, which tells both players. */
export async function giveHome({ db, now }: Club, { id }: GameRecord, channelId: string): Promise<void> {
  await changeMessage(db, subjectOf("game", id), {
    channelId,
    canPost: true,
    canEdit: true,
    stale: true,
    dueAt: now(),
  });
}
