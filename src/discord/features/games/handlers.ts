import { renumber } from "../../../club/games/numbers.js";
import {
  abort,
  acceptDraw,
  declineDraw,
  makeMove,
  offerDraw,
  proposeMove,
  resign,
  upToDate,
} from "../../../club/games/play.js";
import { runningGames, sideOf } from "../../../club/games/record.js";
import { acceptTakeback, askTakeback, declineTakeback } from "../../../club/games/takeback.js";
import { hasPastEvents } from "../../../club/tournaments/history.js";
import { unfinishedTournamentsIn } from "../../../club/tournaments/record.js";
import { succeed } from "../../../kalah/result.js";
import { command } from "../../interactions/command.js";
import { type Context, inServer } from "../../interactions/context.js";
import { formatId } from "../../interactions/custom-id.js";
import {
  confirmation,
  inPlace,
  privately,
  type Reply,
  refused,
  replyTo,
  say,
} from "../../interactions/reply.js";
import { tournamentsElsewhere } from "../lobby/visible.js";
import type { PermittedHandlers } from "../permitted.js";
import { bringBack } from "./bring-back.js";
import { gamesView } from "./list-view.js";
import { moreView } from "./more-view.js";
import { moveCommand } from "./move-command.js";
import { actionOf, clickedBoard, isOwnBoard, isPanel, onBoard, showOwnBoard } from "./replies.js";
import { turnView } from "./turn-view.js";

async function listGames(context: Context, page: number): Promise<Reply> {
  const { club, person, place, inspector } = context;
  const [records, tournaments, elsewhere, hasPast] = await Promise.all([
    runningGames(club.db, person.id),
    unfinishedTournamentsIn(club.db, place),
    inServer(place) ? tournamentsElsewhere(club, place.canPost ? inspector : null, place) : [],
    hasPastEvents(club.db, place.serverId),
  ]);
  const numbers = await renumber(club, person.id, records);
  const list = { records, numbers, tournaments, elsewhere, hasPast };
  return inPlace(context, (render) => gamesView(render, list, person.id, page));
}

export const commands = { games: command({}, (context) => listGames(context, 0)), move: moveCommand };

export const handlers = {
  sow: async (context, _gameId, step, move) =>
    replyTo(await proposeMove(context.club, { ...actionOf(context), step }, move), ({ record, preview }) =>
      clickedBoard(context, succeed(record), { preview }),
    ),
  takeback: onBoard(askTakeback),
  "takeback-accept": onBoard(acceptTakeback),
  "sow-sure": async (context, _gameId, step, move) =>
    clickedBoard(context, await makeMove(context.club, { ...actionOf(context), step }, move)),
  draw: onBoard(offerDraw),
  "draw-accept": onBoard(acceptDraw),
  "draw-decline": onBoard(declineDraw),
  "takeback-decline": onBoard(declineTakeback),
  more: async (context) =>
    replyTo(await upToDate(context.club, context.game), (record) => {
      const viewer = { viewerId: context.person.id, isOwn: isOwnBoard(context, record) };
      return privately((render) => moreView(render, record, viewer));
    }),
  abort: async (context) => clickedBoard(context, await abort(context.club, actionOf(context))),
  games: listGames,
  house: () => say("notice.grey-house"),

  own: async (context) =>
    replyTo(await upToDate(context.club, context.game), (record) => showOwnBoard(context, "private", record)),

  refresh: async (context) =>
    replyTo(await upToDate(context.club, context.game), (record) => {
      if (isOwnBoard(context, record)) return showOwnBoard(context, "update", record);
      // Only a player may make another message the live one.
      const allowed = context.message?.id === record.messageId || sideOf(record, context.person.id);
      return allowed ? clickedBoard(context, succeed(record)) : refused({ code: "not-a-player" });
    }),

  turn: async ({ club, person, game }, _gameId, upTo) =>
    replyTo(await upToDate(club, game), (record) =>
      privately((render) => turnView(render, record, { viewerId: person.id, upTo, sown: 0 })),
    ),
  "turn-step": async (context, _gameId, upTo, sown) =>
    replyTo(await upToDate(context.club, context.game), (record) =>
      inPlace(context, (render) => turnView(render, record, { viewerId: context.person.id, upTo, sown })),
    ),

  resign: async (context, gameId) => {
    const current = await upToDate(context.club, context.game);
    if (!current.ok || current.value.endedAt !== null) return clickedBoard(context, current);
    const question = confirmation("confirm.resign", "button.resign", formatId("resign-sure", gameId));
    return isPanel(context) ? inPlace(context, question.view) : question;
  },

  "resign-sure": async (context) => clickedBoard(context, await resign(context.club, actionOf(context))),

  show: bringBack,
} satisfies Partial<PermittedHandlers>;
