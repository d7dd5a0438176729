import { keepBoard, keepMovedBoard } from "../../../club/boards/boards.js";
import type { GameRecord } from "../../../club/games/record.js";
import { isAnywhere, waitsFor } from "../../../club/games/record.js";
import { isClockPaused, markSeen, refundLateBoard } from "../../../club/games/unshown.js";
import type { ClubResult } from "../../../club/refusal.js";
import type { Delivery, LivePost } from "../../delivery/publisher.js";
import { TOKEN_LIFE } from "../../delivery/tokens.js";
import type { Context } from "../../interactions/context.js";
import type { LiveReply, PrivateBoardReply, Reply } from "../../interactions/reply.js";
import { replyTo, say } from "../../interactions/reply.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { type BoardOptions, boardView } from "./board-view.js";
import { movedView } from "./notice-views.js";

// The ways in which a reply can show a game.

type Extras = Pick<BoardOptions, "preview" | "warned">;

export function liveGame(post: GameRecord): LivePost {
  const awaited = post.unshownSince !== null;
  return {
    kind: "game",
    post,
    movedView,
    onMoveFailed: (club) => keepMovedBoard(club, post),
    awaited,
    onShown: (club) => refundLateBoard(club, post),
  };
}

export function publicBoard(mode: LiveReply["mode"], record: GameRecord, extras: Extras = {}): LiveReply {
  return { kind: "live", mode, live: liveGame(record), view: (render) => boardView(render, record, extras) };
}

export function privateBoard(
  { club, person, place }: Context,
  mode: PrivateBoardReply["mode"],
  record: GameRecord,
  extras: Extras = {},
): PrivateBoardReply {
  const { id: gameId, step } = record;
  const { shardKey } = isAnywhere(record) ? place : record;
  const own = { viewerId: person.id, liveUntil: club.now() + TOKEN_LIFE };
  const isViewersTurn = waitsFor(record, person.id);
  const keep = async (
    { messageId, token }: Delivery,
    render: RenderOptions,
    version: number,
  ): Promise<void> => {
    const { style, language, textMode } = render;
    if (messageId === null || record.endedAt !== null) return;
    await keepBoard(club, {
      ...{ id: messageId, token, serverId: place.serverId, channelId: place.channelId },
      ...{ gameId, shardKey, version, preview: extras.preview ? { step, move: extras.preview } : null },
      ...{ ...own, style, language, textMode },
    });
  };
  return {
    kind: "private-board",
    mode,
    live: liveGame(record),
    view: (render) =>
      boardView(render, record, { ...extras, own, paused: isClockPaused(record) && !isViewersTurn }),
    async onShown(delivery, render) {
      if (isViewersTurn) await markSeen(club, record);
      await keep(delivery, render, record.version);
    },
    // As an out-of-date board it is edited at once, and forgotten if it turns out not to exist.
    onUnconfirmed: (delivery, render) => keep(delivery, render, -1),
  };
}

export function isOwnBoard({ message }: Context, record: GameRecord): boolean {
  return Boolean(message?.isPrivate) && message?.id !== record.messageId;
}

/** Redraws the board that was clicked. If that is a public copy, it becomes the live one. */
export function clickedBoard(context: Context, result: ClubResult<GameRecord>, extras: Extras = {}): Reply {
  return replyTo(result, (record) => {
    if (isOwnBoard(context, record)) return privateBoard(context, "update", record, extras);
    // An opponent must not see a move that has not been played.
    if (!record.shared || (extras.preview && record.level === null))
      return privateBoard(context, "private", record, extras);
    return publicBoard("update", record, extras);
  });
}

/** The board of a game that has just started, or a note that it is being posted in a thread. `redraw` link to it. */
export function newBoard(context: Context, result: ClubResult<GameRecord>, redraw: LivePost[] = []): Reply {
  return replyTo(result, (record) => {
    if (!record.shared) return privateBoard(context, "private", record);
    return record.needsThread
      ? { ...say("notice.in-thread"), redraw: [liveGame(record)] }
      : { ...publicBoard("public", record), redraw };
  });
}
