import type { Club } from "../../../club/club.js";
import { hasRoomFor, keepOwnBoard, MAX_ONLOOKERS } from "../../../club/games/own-boards.js";
import { awaitedTurn, boardArrived, isClockPaused } from "../../../club/games/pauses.js";
import type { PlayerAction } from "../../../club/games/play.js";
import { type GameRecord, isAnywhere, waitsFor } from "../../../club/games/record.js";
import { tickOf } from "../../../club/games/time-left.js";
import type { ClubResult } from "../../../club/refusal.js";
import { subjectOf } from "../../../club/subjects.js";
import type { Delivery } from "../../delivery/publisher.js";
import type { LiveMessage } from "../../delivery/redraw.js";
import { TOKEN_LIFE } from "../../delivery/tokens.js";
import type { Context } from "../../interactions/context.js";
import type { LiveReply, PrivateBoardReply, Reply } from "../../interactions/reply.js";
import { inPlace, refused, replyTo } from "../../interactions/reply.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { boardLink } from "./board-link.js";
import { type BoardOptions, boardView } from "./board-view.js";
import { doneView } from "./more-view.js";

// The ways in which a reply can show a game.

type Extras = Pick<BoardOptions, "preview" | "warned">;

export function liveGame(record: GameRecord): LiveMessage {
  const { id, messageId, version } = record;
  return {
    subject: subjectOf("game", id),
    messageId,
    messageVersion: version,
    tick: (now) => tickOf(record, now),
    audience: record,
    former: "moved-board",
    turn: awaitedTurn(record),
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
    if (messageId === null || (record.endedAt !== null && !record.proving)) return;
    const preview = extras.preview ? { step, move: extras.preview } : null;
    await keepOwnBoard(club, {
      ...{ gameId, version, messageId, viewerId: person.id, token, tokenExpiresAt: own.liveUntil },
      ...{ serverId: place.serverId, shardKey, channelId: place.channelId },
      options: { style, language, textMode, preview },
      tick: version < 0 ? undefined : tickOf(record, render.now),
    });
  };
  return {
    kind: "private-board",
    mode,
    live: liveGame(record),
    view: (render) =>
      boardView(render, record, { ...extras, own, paused: isClockPaused(record) && !isViewersTurn }),
    async onShown(delivery, render) {
      if (isViewersTurn) await boardArrived(club, record);
      await keep(delivery, render, record.version);
    },
    // The board is recorded as out of date, so it is edited at once, and forgotten if it turns out not to exist.
    onUnconfirmed: (delivery, render) => keep(delivery, render, -1),
  };
}

/** Opens the person's own board, or redraws it, whether they play in the game or only watch it. */
export async function showOwnBoard(
  context: Context,
  mode: "private" | "update",
  record: GameRecord,
): Promise<Reply> {
  return (await hasRoomFor(context.club, record, context.person.id))
    ? privateBoard(context, mode, record)
    : refused({ code: "too-many-onlookers", limit: MAX_ONLOOKERS });
}

export function isOwnBoard({ message }: Context, record: GameRecord): boolean {
  return Boolean(message?.isPrivate) && message?.id !== record.messageId;
}

/** Whether the click came from the panel behind More, and not from a board. */
export function isPanel({ message }: Context): boolean {
  return message?.isPrivate === true && !message.isV2;
}

/** The step that a click is meant for. The game goes on while the panel is open, and its buttons must still work. */
export function stepOf(context: GameContext, step: number): number {
  return isPanel(context) ? context.game.step : step;
}

/** Redraws the board that was clicked. If that is a public copy, it becomes the live one. */
export function clickedBoard(context: Context, result: ClubResult<GameRecord>, extras: Extras = {}): Reply {
  return replyTo(result, (record) => {
    if (isPanel(context)) {
      const done = inPlace(context, (render) => doneView(render, record, extras.warned ?? false));
      return { ...done, redraw: [liveGame(record)] };
    }
    if (isOwnBoard(context, record)) return privateBoard(context, "update", record, extras);
    // An opponent must not see a move that has not been played.
    if (!record.shared || (extras.preview && record.level === null))
      return privateBoard(context, "private", record, extras);
    return publicBoard("update", record, extras);
  });
}

/** The context of a click whose permission has read its game. */
export type GameContext = Context & { readonly game: GameRecord };

export function actionOf({ game, person }: GameContext): PlayerAction & { playerId: string } {
  return { gameId: game.id, playerId: person.id, read: game };
}

/** Makes the handler of a board's button: it does `act` as the person who clicked, and redraws the board. */
export function onBoard(
  act: (club: Club, action: PlayerAction & { playerId: string }) => Promise<ClubResult<GameRecord>>,
) {
  return async (context: GameContext, _gameId: string, step: number): Promise<Reply> =>
    clickedBoard(context, await act(context.club, { ...actionOf(context), step: stepOf(context, step) }));
}

/** A new game's board, or a note that it is being posted in a thread. `redraw` are the offers that must link to it. */
export function newBoard(
  context: Context,
  result: ClubResult<GameRecord>,
  redraw: LiveMessage[] = [],
): Reply {
  return replyTo(result, (record) => {
    if (!record.shared) return privateBoard(context, "private", record);
    return record.needsThread
      ? { ...boardLink(context, record), redraw: [liveGame(record)] }
      : { ...publicBoard("public", record), redraw };
  });
}
