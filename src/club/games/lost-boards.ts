// A deleted board is posted again, and its clock is stopped from the last moment at which it is known to have been
// there. Discord reports a deleted thread or channel. A deleted message is found only by an edit.

import { and, eq, exists, inArray, isNotNull, isNull, or, sql } from "drizzle-orm";
import { transact } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { games, messages, notices } from "../../db/schema.js";
import type { Club } from "../club.js";
import { publish } from "../events.js";
import { changeMessage, type KeptMessage } from "../messages/messages.js";
import { queueNotices, withdrawNotices } from "../notifications/outbox.js";
import { channelAfter } from "../servers/deleted-channels.js";
import { channelDeleted, type DeletedChannel } from "../servers/events.js";
import { subjectOf } from "../subjects.js";
import { boardNotices } from "./alerts.js";
import { pause } from "./pauses.js";
import { type GameRecord, IS_LIVE_BOARD, selectGames, sideOnTurn, toGameRecord } from "./record.js";
import { otherChannelOf } from "./threads.js";
import { limitIn } from "./time-left.js";
import { awayAfter, timeForTurn } from "./turns.js";
import { changeGames } from "./writer.js";

/** The options of a board that takes the place of a deleted one. */
export interface Replacement {
  /** The id of the deleted message. */
  readonly replaces?: string;
}

/** What a request has found to be gone. A deleted post's channel turns out to be a "forum", which takes no messages. */
export type Missing = "message" | "channel" | "forum";

interface Loss {
  /** Where to post the board again. If there is no such place, the clock waits for a player to open the game. */
  readonly channelId: string | null;
  /** The most time that the player on turn can have had when the board went. */
  readonly leftMs: number;
}

async function boardLost({ db, now }: Club, record: GameRecord, { channelId, leftMs }: Loss): Promise<void> {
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
    const linkToIt = inArray(notices.kind, ["turn", "deadline", "begun", "reposted"]);
    await withdrawNotices(tx, and(eq(notices.subject, subject), linkToIt), now());
    if (!canPost) await queueNotices(tx, boardNotices(record, "lost"), now());
  });
}

/** A request has found the board or its channel gone. Returns whether there is a channel for a new board. */
export async function boardFoundGone(
  club: Club,
  record: GameRecord,
  { serverId, channelId: id, canPost, canEdit, shown }: KeptMessage,
  missing: Missing,
): Promise<boolean> {
  let nextChannelId = missing === "message" ? id : null;
  if (missing !== "message" && serverId !== null)
    nextChannelId = await channelAfter(club, { serverId, id, parentId: await otherChannelOf(club, record) });
  await boardLost(club, record, {
    channelId: canPost || canEdit ? nextChannelId : null,
    leftMs: limitIn(shown),
  });
  if (missing === "channel" && serverId !== null)
    await publish(club, club.db, channelDeleted, { serverId, id, nextChannelId });
  return nextChannelId !== null;
}

/** Moves the games between people out of a deleted channel. */
export async function rehouseGames(
  club: Club,
  { serverId, id, nextChannelId }: DeletedChannel,
): Promise<void> {
  const running = and(eq(games.serverId, serverId), isNull(games.endedAt), isNull(games.level), games.shared);
  for (const row of await selectGames(club.db).where(
    and(running, eq(messages.channelId, id), or(isNotNull(messages.messageId), messages.canPost)),
  )) {
    const record = toGameRecord(row);
    const channelId = (await otherChannelOf(club, record)) ?? nextChannelId;
    await boardLost(club, record, { channelId, leftMs: (record.deadline ?? 0) - club.now() });
  }
}

/** Has a board that has nowhere to go posted in this channel, which tells both players. */
export async function postBoardIn({ db, now }: Club, { id }: GameRecord, channelId: string): Promise<void> {
  await changeMessage(db, subjectOf("game", id), {
    channelId,
    canPost: true,
    canEdit: true,
    stale: true,
    dueAt: now(),
  });
}
