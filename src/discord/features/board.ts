import type { GameRecord } from "../../club/game-record.js";
import type { Outcome } from "../../club/refusal.js";
import { type Answer, type Live, live, type Reply, say } from "../answer.js";
import { gameView, privateGameView } from "../views/game.js";
import type { Visit } from "../visit.js";

// The ways in which an answer can show a game.

export function gameLive(post: GameRecord): Live {
  return { kind: "game", post };
}

export function publicBoard(how: "public" | "update", record: GameRecord): Answer {
  return live(how, "game", record, (look) => gameView(look, record));
}

export function privateBoard(how: "private" | "update", record: GameRecord): Answer {
  return {
    how,
    view: (look) => privateGameView(look, record),
    copies: record,
    elsewhere: [gameLive(record)],
  };
}

/** Redraws the board that was clicked. Any public copy becomes the live one. */
export function clickedBoard({ message }: Visit, outcome: Outcome<GameRecord>): Reply {
  if (!outcome.ok) return outcome;
  const isCopy = message?.isPrivate && message.id !== outcome.value.messageId;
  return isCopy ? privateBoard("update", outcome.value) : publicBoard("update", outcome.value);
}

export function newBoard(outcome: Outcome<GameRecord>): Reply {
  if (!outcome.ok) return outcome;
  const record = outcome.value;
  return record.needsThread
    ? { ...say("notice.in-thread"), elsewhere: [gameLive(record)] }
    : publicBoard("public", record);
}
