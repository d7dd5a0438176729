import { abort, acceptDraw, currentGame, makeMove, offerDraw, resign } from "../../../club/games/play.js";
import { opponentSide, runningGames, waitsFor } from "../../../club/games/record.js";
import { settingsForPlay } from "../../../club/servers/servers.js";
import { unfinishedTournamentsIn } from "../../../club/tournaments/record.js";
import { command, type Handlers } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { formatId } from "../../interactions/custom-id.js";
import { inPlace, privately, type Reply, refused, replyTo, sentence } from "../../interactions/reply.js";
import { confirmation } from "../confirmation/views.js";
import { gamesView } from "./list-view.js";
import { moveCommand } from "./move-command.js";
import { clickedBoard, liveGame, privateBoard, publicBoard } from "./replies.js";

async function listGames(context: Context, page: number): Promise<Reply> {
  const { club, person, place } = context;
  const [records, tournaments] = await Promise.all([
    runningGames(club.db, person.id),
    unfinishedTournamentsIn(club.db, place),
  ]);
  return inPlace(context, (render) => gamesView(render, { records, tournaments }, person.id, page));
}

export const commands = {
  games: command({}, (context) => listGames(context, 0)),

  move: moveCommand,
};

export const handlers = {
  sow: async (context, gameId, step, move) =>
    clickedBoard(context, await makeMove(context.club, { gameId, playerId: context.person.id, step }, move)),
  draw: async (context, gameId, step) =>
    clickedBoard(context, await offerDraw(context.club, { gameId, playerId: context.person.id, step })),
  "draw-accept": async (context, gameId, step) =>
    clickedBoard(context, await acceptDraw(context.club, { gameId, playerId: context.person.id, step })),
  abort: async (context, gameId) =>
    clickedBoard(context, await abort(context.club, { gameId, playerId: context.person.id })),
  refresh: async (context, gameId) =>
    clickedBoard(context, await currentGame(context.club, { gameId, playerId: context.person.id })),
  games: listGames,

  resign: async (context, gameId) => {
    const current = await currentGame(context.club, { gameId, playerId: context.person.id });
    if (!current.ok || current.value.endedAt !== null) return clickedBoard(context, current);
    return privately(confirmation("confirm.resign", "button.resign", formatId("resign-sure", gameId)));
  },

  "resign-sure": async (context, gameId) =>
    replyTo(await resign(context.club, { gameId, playerId: context.person.id }), (record) => {
      // The game may have ended in another way while the confirmation was open.
      const resigned =
        record.endReason === "resignation" && record.outcome === opponentSide(record, context.person.id);
      return {
        ...inPlace(context, sentence(resigned ? "notice.resigned" : "refusal.game-over")),
        redraw: [liveGame(record)],
      };
    }),

  /** A board is moved only to where the opponent can follow it. From anywhere else it is played privately. */
  show: async ({ club, place, person, repliesHidden }, gameId) => {
    const current = await currentGame(club, { gameId, playerId: person.id });
    if (!current.ok) return refused(current.error);
    const record = current.value;
    const opponentCanFollow =
      record.serverId === place.serverId &&
      (place.serverId !== null || record.level !== null || record.channelId === place.channelId);
    // Elsewhere, it would start the opponent's clock with nothing to lead them there.
    const opponentHasBoard =
      record.level !== null ||
      (record.messageId !== null && (record.unshownSince === null || waitsFor(record, person.id)));
    const movable =
      opponentCanFollow &&
      (opponentHasBoard || record.channelId === place.channelId) &&
      !repliesHidden &&
      !record.needsThread &&
      (await settingsForPlay(club.db, place)).ok;
    return movable ? publicBoard("public", record) : privateBoard("private", record);
  },
} satisfies Partial<Handlers>;
