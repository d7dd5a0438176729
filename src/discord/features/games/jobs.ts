import { MINUTE, SECOND } from "../../../club/club.js";
import type { AlertPlan } from "../../../club/games/alerts.js";
import { planAlert, recordAlert, stopDirectAlerts } from "../../../club/games/alerts.js";
import { checkFlag } from "../../../club/games/play.js";
import { loadGame, waitsFor } from "../../../club/games/record.js";
import { gameToShow, isUndeliverable } from "../../../club/games/unshown.js";
import { preferencesOf } from "../../../club/players/preferences.js";
import { markRedrawDue, recordThread, updatePost } from "../../../club/posts.js";
import { clearTrouble } from "../../../club/servers/troubles.js";
import type { SentMessage } from "../../delivery/notifier.js";
import { noteRefusal } from "../../delivery/troubles.js";
import { versus } from "../../ui/names.js";
import type { FeatureJob, JobServices } from "../job.js";
import { liveGame } from "./replies.js";
import { alertView, gameView, gameViewWithPings, privateGameView } from "./views.js";

export const checkFlagJob: FeatureJob = {
  name: "checkFlag",
  owner: "game",
  dueColumn: "deadline",
  leaseMs: null,
  concurrency: 8,
  backOffMs: 2 * SECOND,
  async run({ club, heartbeat, inFlight }, { id }) {
    const record = await loadGame(club.db, id);
    if (!record) return;
    // A move that was made in time may still be on its way, or Discord may have been unable to carry it.
    await inFlight.settled([record.firstId, record.secondId]);
    if (!(await heartbeat.confirmUp(record.shardKey))) return;
    const checked = await checkFlag(club, id);
    if (checked.ok && checked.value.endedAt !== null) await markRedrawDue(club, "game", id);
  },
};

const sendAlertJob: FeatureJob = {
  name: "sendAlert",
  owner: "game",
  dueColumn: "alertAt",
  leaseMs: MINUTE,
  concurrency: 16,
  shares: { channel: 1, server: 4 },
  backOffMs: 10 * SECOND,
  async run(services, claim) {
    const plan = await planAlert(services.club, claim.id);
    if (!plan) return;
    if (plan.remove?.message) await services.notifier.remove(plan.remove.message);
    await recordAlert(services.club, claim, plan, await sendAlert(services, plan));
  },
};

/** Null if no alert is due, the player wants none, or it could not be sent. */
async function sendAlert(
  { club, renderOptions, notifier }: JobServices,
  { record, send }: AlertPlan,
): Promise<SentMessage | null> {
  if (!send) return null;
  const { alerts, language } = await preferencesOf(club, send.playerId);
  if (alerts === "none") return null;
  const render = renderOptions.forAudience({ language: language ?? record.language, locale: record.locale });
  const message = alertView(render, record, send);
  const idempotencyKey = `alert ${record.id} ${send.turn} ${send.kind}`;
  if (alerts === "dm") {
    const sent = await notifier.toPerson(send.playerId, message, idempotencyKey);
    if (sent) return sent;
    await stopDirectAlerts(club, send.playerId);
  }
  if (!record.canPost) return null;
  const sent = await notifier.toChannel(record, message, idempotencyKey);
  // A first board is still being tried, and must go on being tried.
  if (!sent && record.messageId) await updatePost(club, "game", record.id, { canPost: false });
  return sent;
}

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
  const { club, log, renderOptions, channels, publisher, privateBoards } = services;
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
  const message = gameView(render, record);
  const firstPost = record.messageId === null && record.endedAt === null;
  await publisher.redraw({
    ...liveGame(record),
    message,
    replacement: firstPost ? gameViewWithPings(render, record) : message,
    async onRedrawn() {
      // Only after the computer's whole turn, so that a screen reader reads it once.
      if (!waitsFor(record, null))
        await privateBoards.update(id, (boardRender) => privateGameView(boardRender, record));
    },
  });
  // Each try moves the deadline on, so the flag's job may never come to look at this game.
  if (!isUndeliverable(record, club.now())) return;
  const failures = (await loadGame(club.db, id))?.redrawFailures ?? 0;
  if (failures > record.redrawFailures) await checkFlag(club, id);
}

export const jobs = [checkFlagJob, sendAlertJob, redrawGameJob];
