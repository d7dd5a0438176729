import { stopDirectAlerts } from "../../../club/games/alerts.js";
import { otherChannelOf } from "../../../club/games/lost-boards.js";
import { type GameRecord, loadGame, waitsFor } from "../../../club/games/record.js";
import { type Claim, reschedule } from "../../../club/jobs/job.js";
import { preferencesOf } from "../../../club/players/preferences.js";
import { updatePost } from "../../../club/posts.js";
import {
  absencesOf,
  claimForAbsence,
  claimReminder,
  gamesToList,
  nextLookAt,
  type Reminder,
  recordReminder,
  retryAt,
} from "../../../club/tournaments/league-reminders.js";
import { redrawSharedBoard } from "../games/redraw-job.js";
import type { JobServices } from "../job.js";
import { leagueReminderView, MOST_LISTED } from "./league-reminder-view.js";

/** What the alert job does for a league game, and the notice job for one that was forfeited. */
export async function remindOfLeagues(
  services: JobServices,
  claim: Claim,
  record: GameRecord,
): Promise<void> {
  const { club } = services;
  const forfeited = claim.schedule.dueColumn === "noticeAt";
  const reminder = await (forfeited ? claimForAbsence : claimReminder)(club, record);
  if (reminder === null || typeof reminder === "number") return reschedule(club.db, claim, reminder);
  const outcome = await send(services, reminder);
  await recordReminder(club, reminder, outcome === "sent");
  const now = club.now();
  if (outcome === "refused") return reschedule(club.db, claim, retryAt(reminder, now));
  await reschedule(club.db, claim, forfeited ? null : nextLookAt(record, reminder.playerId, now, now));
}

/** Only an edit finds out that a board was deleted, and the reminder must link to one that is there. */
async function restoreBoards(services: JobServices, playerId: string): Promise<void> {
  const { club } = services;
  const waiting = (await gamesToList(club, playerId)).filter((record) => waitsFor(record, playerId));
  for (const { id, messageId, canPost } of waiting.slice(0, MOST_LISTED)) {
    if (messageId === null) continue;
    if (!canPost) await updatePost(club, "game", id, { canPost: true });
    await redrawSharedBoard(services, await loadGame(club.db, id));
  }
}

/** Tries the way that the player prefers, and then the others, until one takes it. */
async function send(
  services: JobServices,
  { playerId, gameId, claimedAt }: Reminder,
): Promise<"sent" | "refused" | "needless"> {
  const { club, renderOptions, notifier } = services;
  const { alerts, language } = await preferencesOf(club, playerId);
  if (alerts === "none") return "needless";
  await restoreBoards(services, playerId);
  const record = await loadGame(club.db, gameId);
  const news = { records: await gamesToList(club, playerId), absences: await absencesOf(club, playerId) };
  if (!record || news.records.length + news.absences.length === 0) return "needless";
  const render = renderOptions.forAudience({ language: language ?? record.language, locale: record.locale });
  const key = `league ${playerId} ${claimedAt}`;
  const directly = async (): Promise<boolean> =>
    (await notifier.toPerson(playerId, leagueReminderView(render, playerId, news, null), key)) !== null;
  if (alerts === "dm") {
    if (await directly()) return "sent";
    await stopDirectAlerts(club, playerId);
  }
  const { serverId } = record;
  const message = leagueReminderView(render, playerId, news, serverId);
  for (const channelId of [record.channelId, await otherChannelOf(club, record)])
    if (channelId && (await notifier.toChannel({ serverId, channelId }, message, key))) return "sent";
  return alerts !== "dm" && (await directly()) ? "sent" : "refused";
}
