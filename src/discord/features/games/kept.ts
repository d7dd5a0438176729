// A game's kept messages: its shared board, and people's own boards.

import type { Club } from "../../../club/club.js";
import { boardNotices } from "../../../club/games/alerts.js";
import { boardFoundGone, type Replacement } from "../../../club/games/lost-boards.js";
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
import { noteThread } from "../../../club/games/threads.js";
import { tickOf } from "../../../club/games/time-left.js";
import { matchBoardRefused } from "../../../club/games/waiting-match.js";
import type { KeptMessage } from "../../../club/messages/messages.js";
import { changeMessage, usableToken } from "../../../club/messages/messages.js";
import { clearTrouble } from "../../../club/servers/troubles.js";
import { SECOND } from "../../../pairing/clock.js";
import { formatHas } from "../../../pairing/formats.js";
import type { Redraw } from "../../delivery/redraw.js";
import { noteRefusal } from "../../delivery/troubles.js";
import { versus } from "../../ui/names.js";
import type { JobServices, KeptView } from "../job.js";
import { boardView } from "./board-view.js";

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
  const { messageId, endedAt, version, format, level } = record;
  const turn = awaitedTurn(record);
  const render = renderOptions.forAudience(record);
  const peopleArePlaying = endedAt === null && level === null;
  const news = (request.kept.options as Replacement).replaces ? "reposted" : "begun";
  return {
    ...{
      draw: () => boardView(render, record, { retired: expiring }),
      version,
      turn,
      ...tickOf(record, render.now),
    },
    ...{ posts: true, former: "moved-board", trouble: "board", last: expiring && endedAt === null },
    notices: peopleArePlaying && messageId === null ? boardNotices(record, news) : [],
    awaited: turn !== undefined,
    // With no board to click on, only another try can find out that a missing permission is back.
    persistent: messageId === null && turn !== undefined,
    ...(peopleArePlaying && {
      async onDeleted(missing) {
        const postsAgain = await boardFoundGone(club, record, request.kept, missing);
        // A league's reminder is about to link to this board.
        if (formatHas(format, "remindsDaily") && postsAgain) await publisher.redraw(request.kept.id);
      },
    }),
    async after(miss) {
      if (miss === "refused") await matchBoardRefused(club, record);
      // Each failed try postpones the deadline, so the flag's job might never see that this game must be ended.
      if (miss !== null && isUndeliverable(record, club.now())) await checkFlag(club, id);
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
  const shown = startsClock ? withTimeBack(record, club.now()) : record;
  return {
    draw: () => boardView(render, shown, options),
    ...{
      ...(!options.paused && tickOf(shown, render.now)),
      version,
      disposable: true,
      last: expiring || (endedAt !== null && !record.proving),
    },
    after: async (miss) => miss === null && startsClock && boardArrived(club, record),
  };
};
