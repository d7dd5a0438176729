// A game's kept messages: its shared board, people's own boards, and former shared boards.

import type { Club } from "../../../club/club.js";
import type { OwnBoardOptions } from "../../../club/games/own-boards.js";
import { isOwnBoardComing } from "../../../club/games/own-boards.js";
import {
  awaitedTurn,
  boardArrived,
  boardMissed,
  gameToShow,
  isClockPaused,
  isUndeliverable,
  withTimeBack,
} from "../../../club/games/pauses.js";
import { checkFlag } from "../../../club/games/play.js";
import type { GameRecord } from "../../../club/games/record.js";
import { loadGame, playerOn, sideOnTurn, waitsFor } from "../../../club/games/record.js";
import { noteThread, otherChannelOf, rehouseBoard } from "../../../club/games/threads.js";
import type { KeptMessage } from "../../../club/messages/messages.js";
import { changeMessage, usableToken } from "../../../club/messages/messages.js";
import { clearTrouble } from "../../../club/servers/troubles.js";
import { SECOND } from "../../../pairing/clock.js";
import { formatHas } from "../../../pairing/formats.js";
import { finalEdit, type Redraw } from "../../delivery/redraw.js";
import { noteRefusal } from "../../delivery/troubles.js";
import { versus } from "../../ui/names.js";
import type { JobServices, KeptView } from "../job.js";
import { boardView } from "./board-view.js";
import { movedView } from "./notice-views.js";

/** If the own board of the player on turn is this late, the opponent's board says that the clock is stopped. */
const OVERDUE_AFTER = 5 * SECOND;

/** The shared board, which is posted again if it is gone. */
export const keptBoard: KeptView = async (services, request) => {
  const { club, renderOptions, publisher } = services;
  const { id, expiring } = request;
  const record = await gameToShow(club, id);
  if (!record) return null;
  if (!record.shared) return awaitOwnBoard(club, record);
  if (record.needsThread) {
    const kept = await moveToThread(services, record, request.kept);
    const redraw = await keptBoard(services, { id, kept, expiring: expiring && kept.token !== null });
    return redraw && { ...redraw, kept };
  }
  const { messageId, endedAt, version, format } = record;
  // A league's new board pings nobody, because the daily reminder lists it.
  const remindsDaily = formatHas(format, "remindsDaily");
  const options = { pinging: messageId === null && endedAt === null && !remindsDaily, retired: expiring };
  const turn = awaitedTurn(record);
  return {
    ...{ draw: () => boardView(renderOptions.forAudience(record), record, options), version, turn },
    ...{ posts: true, former: "moved-board", trouble: "board", last: expiring && endedAt === null },
    awaited: turn !== undefined,
    // With no board to click on, only another try can find out that a missing permission is back.
    persistent: messageId === null && turn !== undefined,
    async after(miss) {
      if (miss === null) return;
      if (remindsDaily && miss === "gone" && (await leaveDeletedThread(services, record)))
        return publisher.redraw(request.kept.id);
      // Each failed try postpones the deadline, so the flag's job might never see that this game must be ended.
      if (isUndeliverable(record, club.now())) await checkFlag(club, id);
    },
  };
};

/** Opens a game's thread and moves its board there. If that fails for any reason, the game is played in the channel. */
async function moveToThread(
  { club, log, renderOptions, channels }: JobServices,
  record: GameRecord,
  kept: KeptMessage,
): Promise<KeptMessage> {
  const threadId = await channels
    .openThread(record.channelId, record.messageId, versus(renderOptions.forAudience(record), record))
    .catch(async (error) => {
      log.warn({ err: error, id: record.id }, "A game gets no thread, and is played in the channel");
      await noteRefusal(club, record, "threads", error);
      return null;
    });
  if (threadId) {
    await noteThread(club, record, threadId);
    await clearTrouble(club, record, "threads");
  }
  const change = {
    options: {},
    ...(threadId && { channelId: threadId, messageId: null, token: null, tokenExpiresAt: null }),
  };
  await changeMessage(club.db, kept.id, change);
  return { ...kept, ...change };
}

/** A league's game lasts for weeks, so it goes on in the tournament's channel if its thread has been deleted. */
async function leaveDeletedThread({ club, channels }: JobServices, record: GameRecord): Promise<boolean> {
  const channelId = record.endedAt === null ? await otherChannelOf(club, record) : null;
  if (channelId === null || !(await channels.isGone(record.channelId))) return false;
  await rehouseBoard(club, record, channelId);
  return true;
}

/**
 * In a game with no shared board, the clock waits for the own board of the player on turn. If they have none open,
 * the clock runs, and alerts lead them back.
 */
async function awaitOwnBoard(club: Club, record: GameRecord): Promise<Redraw> {
  const { version, turnStartedAt } = record;
  const [turn, side] = [awaitedTurn(record), sideOnTurn(record)];
  const playerId = side && playerOn(record, side);
  if (!turn || !playerId || !(await isOwnBoardComing(club.db, record, playerId)))
    return { draw: null, version, turn };
  if (club.now() - turnStartedAt >= OVERDUE_AFTER) await boardMissed(club, turn);
  // The edit of the own board will start the clock. This checks again in case that board turns out to be gone.
  return { draw: null, version, againAt: club.now() + SECOND };
}

export const keptOwnBoard: KeptView = async ({ club, renderOptions }, { id, kept, expiring }) => {
  const { viewerId, tokenExpiresAt } = kept;
  const { style: boardStyle, language, textMode, preview } = kept.options as OwnBoardOptions;
  const isEditable = usableToken(kept, club.now(), expiring) !== null;
  const record = isEditable ? await loadGame(club.db, id) : null;
  if (!record) return null;
  const { version, step, locale, shared, endedAt } = record;
  // A screen reader should read the computer's turn once, when it is whole.
  if (textMode && waitsFor(record, null) && !expiring) return { draw: null, version };

  // If there is no shared board, or it cannot be updated, showing this board starts its player's clock.
  const paused = isClockPaused(record);
  const startsClock = (paused || !shared) && !expiring && viewerId !== null && waitsFor(record, viewerId);
  const render = renderOptions.forAudience({ language, locale, boardStyle, textMode });
  const options = {
    own: { viewerId, liveUntil: tokenExpiresAt ?? 0 },
    preview: preview?.step === step ? preview.move : null,
    paused: paused && !startsClock,
    retired: expiring,
  };
  return {
    draw: () => boardView(render, startsClock ? withTimeBack(record, club.now()) : record, options),
    ...{ version, disposable: true, last: expiring || endedAt !== null },
    after: async (miss) => miss === null && startsClock && boardArrived(club, record),
  };
};

export const keptMovedBoard: KeptView = async ({ club, renderOptions }, { id }) => {
  const record = await loadGame(club.db, id);
  return record && finalEdit(() => movedView(renderOptions.forAudience(record), record));
};
