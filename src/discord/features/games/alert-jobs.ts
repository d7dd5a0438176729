import { MINUTE, SECOND } from "../../../club/club.js";
import { planAlert, recordAlert } from "../../../club/games/alerts.js";
import { recipientsOf } from "../../../club/games/notices.js";
import { loadGame } from "../../../club/games/record.js";
import { reschedule } from "../../../club/jobs/job.js";
import { formatHas } from "../../../pairing/formats.js";
import type { FeatureJob } from "../job.js";
import { remindOfLeagues } from "../tournaments/league-reminder.js";
import { alertPlayer } from "./alert-player.js";

export const SENDING = {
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
    const record = await loadGame(services.club.db, claim.id);
    if (!record) return;
    if (formatHas(record.format, "remindsDaily")) return remindOfLeagues(services, claim, record);
    const plan = await planAlert(services.club, record);
    const { remove, send } = plan;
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
    if (record && formatHas(record.format, "remindsDaily") && record.endReason === "forfeit")
      return remindOfLeagues(services, claim, record);
    if (record?.notice) {
      const { kind, step } = record.notice;
      for (const playerId of recipientsOf(record, kind))
        await alertPlayer(services, record, { kind, playerId }, `${step} ${playerId}`);
    }
    await reschedule(services.club.db, claim, null);
  },
};

export const jobs = [sendAlertJob, sendNoticeJob];
