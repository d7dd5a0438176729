import { type Board, boardRedrawn, forgetBoard, loadBoard } from "../../../club/boards/boards.js";
import { startClock } from "../../../club/boards/unshared.js";
import { SECOND } from "../../../club/club.js";
import { type GameRecord, loadGame, waitsFor } from "../../../club/games/record.js";
import { isClockPaused, markSeen, withUnshownTimeBack } from "../../../club/games/unshown.js";
import { reschedule } from "../../../club/jobs/job.js";
import { isPermanent } from "../../delivery/channels.js";
import { TOKEN_MARGIN } from "../../delivery/tokens.js";
import type { FeatureJob, JobServices } from "../job.js";
import { boardView } from "./board-view.js";
import { movedView } from "./notice-views.js";

// The boards that can be edited for only a while.

/** An edit by token is outside the channel's rate limit. A failed one is tried again when its lease ends. */
const BY_TOKEN = {
  leaseMs: 5 * SECOND,
  concurrency: 32,
  shares: { channel: 8, server: 16 },
  backOffMs: 2 * SECOND,
};

const redrawBoardJob: FeatureJob = {
  name: "redrawBoard",
  owner: "board",
  dueColumn: "dueAt",
  ...BY_TOKEN,
  async run(services, claim) {
    const { club, log } = services;
    const board = await loadBoard(club.db, claim.id);
    const record = board && (await loadGame(club.db, board.gameId));
    if (!board || !record) return;
    try {
      if (board.moved) await linkToNewBoard(services, board, record);
      else if (await redrawOwnBoard(services, board, record))
        return await boardRedrawn(club, claim, record.id, record.version);
    } catch (error) {
      log.warn({ err: error, id: record.id }, "A board could not be redrawn");
      if (!isPermanent(error) && club.now() < board.liveUntil + TOKEN_MARGIN) return;
    }
    await forgetBoard(club, board);
  },
};

async function linkToNewBoard(
  { messages, renderOptions }: JobServices,
  board: Board,
  record: GameRecord,
): Promise<void> {
  const { id: messageId, channelId, token, liveUntil: tokenExpiresAt } = board;
  // A click on it may have made it the live one again.
  if (messageId === record.messageId) return;
  const link = movedView(renderOptions.forAudience(record), record);
  await messages.edit({ ...record, messageId, channelId, token, tokenExpiresAt }, link);
}

/** Resolves to whether the board is to be kept current any longer. */
async function redrawOwnBoard(
  { club, renderOptions, tokens }: JobServices,
  board: Board,
  record: GameRecord,
): Promise<boolean> {
  const { token, viewerId, language, style: boardStyle, textMode, liveUntil, preview } = board;
  if (token === null) return false;
  const retired = club.now() >= liveUntil;
  const paused = isClockPaused(record);
  // A screen reader should read the computer's turn once, when it is whole.
  const canWait = (board.version === record.version && !paused) || (textMode && waitsFor(record, null));
  if (canWait && !retired) return true;
  // Where no shared board is in reach, this is the one that its player plays on, so it starts their clock.
  const awaited = record.shared ? paused : record.unshownSince !== null;
  const startsClock = awaited && !retired && viewerId !== null && waitsFor(record, viewerId);
  const render = renderOptions.forAudience({ language, locale: record.locale, boardStyle, textMode });
  const message = await boardView(render, startsClock ? withUnshownTimeBack(record, club.now()) : record, {
    own: board,
    preview: preview?.step === record.step ? preview.move : null,
    paused: paused && !startsClock,
    retired,
  });
  if (!(await tokens.edit(token, message))) return false;
  if (startsClock) await (paused ? markSeen : startClock)(club, record);
  return !retired && record.endedAt === null;
}

/** The last edit of a shared board that only its token can edit: its result, or that it is no longer updated. */
const retireBoardJob: FeatureJob = {
  name: "retireBoard",
  owner: "game",
  dueColumn: "retireAt",
  ...BY_TOKEN,
  async run({ club, log, renderOptions, tokens }, claim) {
    const record = await loadGame(club.db, claim.id);
    const expiredFor = club.now() - (record?.tokenExpiresAt ?? 0);
    try {
      if (record?.token && (expiredFor >= 0 || record.endedAt !== null) && expiredFor < TOKEN_MARGIN)
        await tokens.edit(
          record.token,
          await boardView(renderOptions.forAudience(record), record, { retired: true }),
        );
    } catch (error) {
      return log.warn({ err: error, id: claim.id }, "A board could not be given its last edit");
    }
    await reschedule(club.db, claim, null);
  },
};

export const jobs = [redrawBoardJob, retireBoardJob];
