import type { GameRecord } from "../../../club/games/record.js";
import { waitsFor } from "../../../club/games/record.js";
import { markSeen, refundLateBoard } from "../../../club/games/unshown.js";
import type { ClubResult } from "../../../club/refusal.js";
import type { LivePost } from "../../delivery/publisher.js";
import type { Context } from "../../interactions/context.js";
import type { LiveReply, PrivateBoardReply, Reply } from "../../interactions/reply.js";
import { replyTo, say } from "../../interactions/reply.js";
import { gameView, movedView, privateGameView } from "./views.js";

// The ways in which a reply can show a game.

export function liveGame(post: GameRecord): LivePost {
  const awaited = post.unshownSince !== null;
  return { kind: "game", post, movedView, awaited, onShown: (club) => refundLateBoard(club, post) };
}

export function publicBoard(mode: LiveReply["mode"], record: GameRecord): LiveReply {
  return { kind: "live", mode, live: liveGame(record), view: (render) => gameView(render, record) };
}

export function privateBoard(mode: PrivateBoardReply["mode"], record: GameRecord): PrivateBoardReply {
  return {
    kind: "private-board",
    mode,
    live: liveGame(record),
    view: (render) => privateGameView(render, record),
    awaitsComputer: waitsFor(record, null),
    onShown: ({ club, person }) => (waitsFor(record, person.id) ? markSeen(club, record) : undefined),
  };
}

/** Redraws the board that was clicked. If that is a public copy, it becomes the live one. */
export function clickedBoard({ message }: Context, result: ClubResult<GameRecord>): Reply {
  return replyTo(result, (record) =>
    message?.isPrivate && message.id !== record.messageId
      ? privateBoard("update", record)
      : publicBoard("update", record),
  );
}

/** The board of a game that has just started, or a note that it is being posted in a thread. */
export function newBoard(result: ClubResult<GameRecord>): Reply {
  return replyTo(result, (record) =>
    record.needsThread
      ? { ...say("notice.in-thread"), redraw: [liveGame(record)] }
      : publicBoard("public", record),
  );
}
