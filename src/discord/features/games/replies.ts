import type { GameRecord } from "../../../club/games/record.js";
import type { ClubResult } from "../../../club/refusal.js";
import type { LivePost } from "../../delivery/publisher.js";
import type { Context } from "../../interactions/context.js";
import { type Answer, live, type Reply, say } from "../../interactions/reply.js";
import { gameView, privateGameView } from "./views.js";

// The ways in which an answer can show a game.

export function liveGame(post: GameRecord): LivePost {
  return { kind: "game", post };
}

export function publicBoard(how: "public" | "update", record: GameRecord): Answer {
  return live(how, "game", record, (render) => gameView(render, record));
}

export function privateBoard(how: "private" | "update", record: GameRecord): Answer {
  return {
    how,
    view: (render) => privateGameView(render, record),
    copies: record,
    elsewhere: [liveGame(record)],
  };
}

/** Redraws the board that was clicked. Any public copy becomes the live one. */
export function clickedBoard({ message }: Context, outcome: ClubResult<GameRecord>): Reply {
  if (!outcome.ok) return outcome;
  const isCopy = message?.isPrivate && message.id !== outcome.value.messageId;
  return isCopy ? privateBoard("update", outcome.value) : publicBoard("update", outcome.value);
}

export function newBoard(outcome: ClubResult<GameRecord>): Reply {
  if (!outcome.ok) return outcome;
  const record = outcome.value;
  return record.needsThread
    ? { ...say("notice.in-thread"), elsewhere: [liveGame(record)] }
    : publicBoard("public", record);
}
