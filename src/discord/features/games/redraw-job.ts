import { markBoardsBehind } from "../../../club/boards/boards.js";
import { followOwnBoards } from "../../../club/boards/unshared.js";
import { SECOND } from "../../../club/club.js";
import { otherChannelOf, rehouseBoard } from "../../../club/games/lost-boards.js";
import { checkFlag } from "../../../club/games/play.js";
import { type GameRecord, loadGame } from "../../../club/games/record.js";
import { noteThread } from "../../../club/games/threads.js";
import { gameToShow, isUndeliverable } from "../../../club/games/unshown.js";
import type { Claim } from "../../../club/jobs/job.js";
import { recordThread } from "../../../club/posts.js";
import { clearTrouble } from "../../../club/servers/troubles.js";
import { formatHas } from "../../../pairing/formats.js";
import { noteRefusal } from "../../delivery/troubles.js";
import { versus } from "../../ui/names.js";
import type { FeatureJob, JobServices } from "../job.js";
import { boardView } from "./board-view.js";
import { liveGame } from "./replies.js";

export const redrawGameJob: FeatureJob = {
  name: "redrawGame",
  owner: "game",
  dueColumn: "redrawAt",
  leaseMs: 15 * SECOND,
  concurrency: 64,
  shares: { channel: 4, server: 16 },
  backOffMs: 2 * SECOND,
  run: redrawGame,
};

async function redrawGame(services: JobServices, claim: Claim): Promise<void> {
  const stored = await loadGame(services.club.db, claim.id);
  if (stored?.shared === false) return followOwnBoards(services.club, stored, claim);
  return redrawSharedBoard(services, stored);
}

/** Posts it again if it is gone. */
export async function redrawSharedBoard(services: JobServices, stored: GameRecord | null): Promise<void> {
  const { club, log, renderOptions, channels, publisher } = services;
  const record = stored && (await gameToShow(club, stored));
  if (!record) return;
  const { id } = record;
  await markBoardsBehind(club, record);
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
    if (threadId) {
      await noteThread(club, record, threadId);
      await clearTrouble(club, record, "threads");
    }
    await recordThread(club, id, threadId);
    return redrawSharedBoard(services, await loadGame(club.db, id));
  }
  // A league's new games are in its daily reminder.
  const remindsDaily = formatHas(record.format, "remindsDaily");
  const pinging = record.messageId === null && record.endedAt === null && !remindsDaily;
  const message = await boardView(render, record, { pinging });
  await publisher.redraw({ ...liveGame(record), message, replacement: message });
  if (remindsDaily && (await leftDeletedThread(services, id)))
    return redrawSharedBoard(services, await loadGame(club.db, id));
  // Each try moves the deadline on, so the flag's job may never come to look at this game.
  if (!isUndeliverable(record, club.now())) return;
  const failures = (await loadGame(club.db, id))?.redrawFailures ?? 0;
  if (failures > record.redrawFailures) await checkFlag(club, id);
}

/** A league's game lasts for weeks, so it goes on in the tournament's channel if its thread has been deleted. */
async function leftDeletedThread({ club, channels }: JobServices, id: string): Promise<boolean> {
  const record = await loadGame(club.db, id);
  if (!record || record.canPost || record.endedAt !== null) return false;
  const channelId = await otherChannelOf(club, record);
  if (channelId === null || !(await channels.isGone(record.channelId))) return false;
  await rehouseBoard(club, record, channelId);
  return true;
}
