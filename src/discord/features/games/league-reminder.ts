import { stopDirectAlerts } from "../../../club/games/alerts.js";
import {
  claimReminder,
  gamesToList,
  nextLookAt,
  type Reminder,
  recordReminder,
} from "../../../club/games/league-reminders.js";
import type { GameRecord } from "../../../club/games/record.js";
import { type Claim, reschedule } from "../../../club/jobs/job.js";
import { preferencesOf } from "../../../club/players/preferences.js";
import type { JobServices } from "../job.js";
import { leagueReminderView } from "./league-reminder-view.js";

/** What the alert job does for a league game. */
export async function remindOfLeagues(
  services: JobServices,
  claim: Claim,
  record: GameRecord,
): Promise<void> {
  const { club } = services;
  const reminder = await claimReminder(club, record);
  if (reminder === null || typeof reminder === "number") return reschedule(club.db, claim, reminder);
  await recordReminder(club, reminder, await send(services, record, reminder));
  await reschedule(club.db, claim, nextLookAt(record, reminder.playerId, club.now(), club.now()));
}

async function send(
  { club, renderOptions, notifier }: JobServices,
  record: GameRecord,
  { playerId, claimedAt }: Reminder,
): Promise<boolean> {
  const { alerts, language } = await preferencesOf(club, playerId);
  const records = await gamesToList(club, playerId);
  if (alerts === "none" || records.length === 0) return false;
  const render = renderOptions.forAudience({ language: language ?? record.language, locale: record.locale });
  const key = `league ${playerId} ${claimedAt}`;
  if (alerts === "dm") {
    if (await notifier.toPerson(playerId, leagueReminderView(render, playerId, records, null), key))
      return true;
    await stopDirectAlerts(club, playerId);
  }
  const message = leagueReminderView(render, playerId, records, record.serverId);
  return record.canPost && (await notifier.toChannel(record, message, key)) !== null;
}
