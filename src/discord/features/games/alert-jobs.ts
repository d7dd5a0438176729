import { MINUTE, SECOND } from "../../../club/club.js";
import { type AlertKind, planAlert, recordAlert, stopDirectAlerts } from "../../../club/games/alerts.js";
import { type NoticeKind, recipientsOf } from "../../../club/games/notices.js";
import { type GameRecord, loadGame } from "../../../club/games/record.js";
import { reschedule } from "../../../club/jobs/job.js";
import { preferencesOf } from "../../../club/players/preferences.js";
import { updatePost } from "../../../club/posts.js";
import type { SentMessage } from "../../delivery/notifier.js";
import type { FeatureJob, JobServices } from "../job.js";
import { alertView } from "./notice-views.js";

const SENDING = {
  leaseMs: MINUTE,
  concurrency: 16,
  shares: { channel: 1, server: 4 },
  backOffMs: 10 * SECOND,
};

const sendAlertJob: FeatureJob = {
  name: "sendAlert",
  owner: "game",
  dueColumn: "alertAt",
  ...SENDING,
  async run(services, claim) {
    const plan = await planAlert(services.club, claim.id);
    if (!plan) return;
    const { record, remove, send } = plan;
    if (remove?.message) await services.notifier.remove(remove.message);
    const sent = send && (await alertPlayer(services, record, send, String(send.turn)));
    await recordAlert(services.club, claim, plan, sent);
  },
};

const sendNoticeJob: FeatureJob = {
  name: "sendNotice",
  owner: "game",
  dueColumn: "noticeAt",
  ...SENDING,
  concurrency: 32,
  unhurried: true,
  async run(services, claim) {
    const record = await loadGame(services.club.db, claim.id);
    // The notice links to the board, so that is given its first try.
    if (record?.redrawAt && record.redrawFailures === 0)
      return reschedule(services.club.db, claim, services.club.now() + SECOND);
    if (record?.notice) {
      const { kind, step } = record.notice;
      for (const playerId of recipientsOf(record, kind))
        await alertPlayer(services, record, { kind, playerId }, `${step} ${playerId}`);
    }
    await reschedule(services.club.db, claim, null);
  },
};

/** Null if the player wants no alerts, or it could not be sent. One `occasion` gives one message. */
async function alertPlayer(
  { club, renderOptions, notifier }: JobServices,
  record: GameRecord,
  send: { kind: AlertKind | NoticeKind; playerId: string },
  occasion: string,
): Promise<SentMessage | null> {
  const { alerts, language } = await preferencesOf(club, send.playerId);
  if (alerts === "none") return null;
  const render = renderOptions.forAudience({ language: language ?? record.language, locale: record.locale });
  const message = alertView(render, record, send);
  const idempotencyKey = `alert ${record.id} ${send.kind} ${occasion}`;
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

export const jobs = [sendAlertJob, sendNoticeJob];
