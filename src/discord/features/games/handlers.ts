import { hasNowhereToPost } from "../../../club/games/alerts.js";
import { postBoardIn } from "../../../club/games/lost-boards.js";
import { renumber } from "../../../club/games/numbers.js";
import { hasRoomFor, MAX_ONLOOKERS } from "../../../club/games/own-boards.js";
import {
  abort,
  acceptDraw,
  makeMove,
  offerDraw,
  proposeMove,
  resign,
  upToDate,
} from "../../../club/games/play.js";
import {
  type GameRecord,
  isAtHome,
  opponentSide,
  runningGames,
  sideOf,
  waitsFor,
} from "../../../club/games/record.js";
import { acceptTakeback, askTakeback } from "../../../club/games/takeback.js";
import { settingsForPlay } from "../../../club/servers/servers.js";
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
  sentence,
} from "../../interactions/reply.js";
import { tournamentsElsewhere } from "../lobby/visible.js";
import type { PermittedHandlers } from "../permitted.js";
import { gamesView } from "./list-view.js";
import { moveCommand } from "./move-command.js";
import {
  actionOf,
  clickedBoard,
  isOwnBoard,
  liveGame,
  onBoard,
  privateBoard,
  publicBoard,
} from "./replies.js";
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

/** Opens the person's own board, or redraws it, whether they play in the game or only watch it. */
async function showOwnBoard(
  context: Context,
  mode: "private" | "update",
  record: GameRecord,
): Promise<Reply> {
  return (await hasRoomFor(context.club, record, context.person.id))
    ? privateBoard(context, mode, record)
    : refused({ code: "too-many-onlookers", limit: MAX_ONLOOKERS });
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
    return confirmation("confirm.resign", "button.resign", formatId("resign-sure", gameId));
  },

  "resign-sure": async (context) =>
    replyTo(await resign(context.club, actionOf(context)), (record) => {
      // The game may have ended in another way while the confirmation was open.
      const resigned =
        record.endReason === "resignation" && record.outcome === opponentSide(record, context.person.id);
      return {
        ...inPlace(context, sentence(resigned ? "notice.resigned" : "refusal.game-over")),
        redraw: [liveGame(record)],
      };
    }),

  /** The shared board moves only to where the opponent can follow it. Anywhere else the player gets their own board. */
  show: async (context) => {
    const { club, place, person, repliesHidden } = context;
    const current = await upToDate(club, context.game);
    if (!current.ok) return refused(current.error);
    const record = current.value;
    const opponentCanFollow =
      record.level === null ? isAtHome(record, place) : record.serverId === place.serverId;
    const mayPost = opponentCanFollow && (await settingsForPlay(club.db, place)).ok;
    if (mayPost && place.hasSendPermission && hasNowhereToPost(record))
      await postBoardIn(club, record, place.channelId);
    // If the opponent is still waiting for a board, one in another channel would start their clock unseen.
    const opponentHasBoard =
      record.level !== null ||
      (record.messageId !== null && (record.pausedAt === null || waitsFor(record, person.id)));
    const movable =
      record.shared &&
      mayPost &&
      (opponentHasBoard || record.channelId === place.channelId) &&
      !repliesHidden &&
      !record.needsThread;
    return movable ? publicBoard("public", record) : privateBoard(context, "private", record);
  },
} satisfies Partial<PermittedHandlers>;
