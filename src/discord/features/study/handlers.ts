import { finishedGame } from "../../../club/games/reviews.js";
import { replay } from "../../../kalah/game.js";
import type { Handlers } from "../../interactions/command.js";
import { privately, replyTo } from "../../interactions/reply.js";
import { boardText } from "../../ui/board.js";

export const handlers = {
  "study-game": async ({ club }, id, made) =>
    replyTo(await finishedGame(club, id), (record) =>
      privately((render) => ({ content: boardText(render, replay(record, record.moves.slice(0, made))) })),
    ),
} satisfies Partial<Handlers>;
