import { boardRedrawn, forgetBoard, loadBoard } from "../../../club/boards/boards.js";
import { SECOND } from "../../../club/club.js";
import { checkFlag } from "../../../club/games/play.js";
import { loadGame, waitsFor } from "../../../club/games/record.js";
import { gameToShow, isClockPaused, isUndeliverable } from "../../../club/games/unshown.js";
import { type Claim, reschedule } from "../../../club/jobs/job.js";
import { recordThread } from "../../../club/posts.js";
import { clearTrouble } from "../../../club/servers/troubles.js";
import { TOKEN_MARGIN } from "../../delivery/tokens.js";
import { noteRefusal } from "../../delivery/troubles.js";
import { versus } from "../../ui/names.js";
import type { FeatureJob, JobServices } from "../job.js";
import { boardView } from "./board-view.js";
import { liveGame } from "./replies.js";

const redrawGameJob: FeatureJob = {
  name: "redrawGame",
  owner: "game",
  dueColumn: "redrawAt",
  leaseMs: 15 * SECOND,
  concurrency: 64,
  shares: { channel: 4, server: 16 },
  backOffMs: 2 * SECOND,
  run: (services, { id }) => redrawGame(services, id),
};

async function redrawGame(services: JobServices, id: string): Promise<void> {
  const { club, log, renderOptions, channels, publisher } = services;
  const record = await gameToShow(club, id);
  if (!record) return;
  const render = renderOptions.forAudience(record);
  if (record.needsThread) {
    // If there can be no thread, whatever the reason, the game is played in the channel.
    const threadId = await channels
      .openThread(record.channelId, record.messageId, versus(render, record))
      .catch(async (error) => {
        log.warn({ err: error, id }, "A game gets no thread, and is played in the channel");
        await noteRefusal(club, record, "threads", error);
        return null;
      });
    if (threadId) await clearTrouble(club, record, "threads");
    await recordThread(club, id, threadId);
    return redrawGame(services, id);
  }
  const pinging = record.messageId === null && record.endedAt === null;
  const message = await boardView(render, record, { pinging });
  await publisher.redraw({ ...liveGame(record), message, replacement: message });
  // Each try moves the deadline on, so the flag's job may never come to look at this game.
  if (!isUndeliverable(record, club.now())) return;
  const failures = (await loadGame(club.db, id))?.redrawFailures ?? 0;
  if (failures > record.redrawFailures) await checkFlag(club, id);
}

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
  run: redrawBoard,
};

/** Keeps somebody's own board current, and gives it its last edit before its token expires. */
async function redrawBoard({ club, log, renderOptions, tokens }: JobServices, claim: Claim): Promise<void> {
  const board = await loadBoard(club.db, claim.id);
  const record = board && (await loadGame(club.db, board.gameId));
  if (!board || !record) return;
  if (board.token === null) return forgetBoard(club, board);
  const { language, style: boardStyle, textMode, liveUntil, preview } = board;
  const retired = club.now() >= liveUntil;
  // A screen reader should read the computer's turn once, when it is whole.
  if (textMode && !retired && waitsFor(record, null))
    return boardRedrawn(club, claim, record.id, record.version);
  const render = renderOptions.forAudience({ language, locale: record.locale, boardStyle, textMode });
  const message = await boardView(render, record, {
    own: board,
    preview: preview?.step === record.step ? preview.move : null,
    paused: isClockPaused(record),
    retired,
  });
  try {
    const edited = await tokens.edit(board.token, message);
    if (edited && !retired && record.endedAt === null)
      return await boardRedrawn(club, claim, record.id, record.version);
  } catch (error) {
    log.warn({ err: error, id: record.id }, "A private board could not be redrawn");
    if (club.now() < liveUntil + TOKEN_MARGIN) return;
  }
  await forgetBoard(club, board);
}

/** The last edit of a shared board that only its token can edit. */
const retireBoardJob: FeatureJob = {
  name: "retireBoard",
  owner: "game",
  dueColumn: "retireAt",
  ...BY_TOKEN,
  async run({ club, log, renderOptions, tokens }, claim) {
    const record = await loadGame(club.db, claim.id);
    const expiredFor = club.now() - (record?.tokenExpiresAt ?? 0);
    try {
      if (record?.token && record.endedAt === null && expiredFor >= 0 && expiredFor < TOKEN_MARGIN)
        await tokens.edit(
          record.token,
          await boardView(renderOptions.forAudience(record), record, { retired: true }),
        );
    } catch (error) {
      return log.warn({ err: error, id: claim.id }, "A board could not say that it is no longer updated");
    }
    await reschedule(club.db, claim, null);
  },
};

export const jobs = [redrawGameJob, redrawBoardJob, retireBoardJob];
