import { loadGame, waitsFor } from "../../../club/games/record.js";
import { otherChannelOf } from "../../../club/games/threads.js";
import { changeMessage } from "../../../club/messages/messages.js";
import { settingsOf } from "../../../club/servers/servers.js";
import { subjectOf } from "../../../club/subjects.js";
import {
  absencesOf,
  firstNeed,
  gamesToList,
  leaveTimeToMove,
} from "../../../club/tournaments/league-reminders.js";
import type { JobServices, TopicOf } from "../job.js";
import { leagueReminderView, MOST_LISTED } from "./league-reminder-view.js";

/** Only an edit finds out that a board was deleted, and the reminder must link to one that is there. */
async function restoreBoards({ club, publisher }: JobServices, playerId: string): Promise<void> {
  const waiting = (await gamesToList(club, playerId)).filter((record) => waitsFor(record, playerId));
  for (const { id, messageId } of waiting.slice(0, MOST_LISTED)) {
    if (messageId === null) continue;
    await changeMessage(club.db, subjectOf("game", id), { canPost: true, canEdit: true, shown: null });
    await publisher.redraw(subjectOf("game", id));
  }
}

/** A player's daily reminder of their league games. Its notice stays in the outbox, to record when it was last sent. */
export const leagueTopic: TopicOf = async (services, playerId, notice) => {
  const { club, renderOptions } = services;
  let need = await firstNeed(club, notice);
  if (need && need.at <= club.now()) {
    await leaveTimeToMove(club, playerId, notice.sentAt ?? -Infinity);
    if (notice.failingSince === null) await restoreBoards(services, playerId);
    const { cause } = need;
    need = { ...need, cause: ("game" in cause && (await loadGame(club.db, cause.id))) || cause };
  }
  const { cause, at = null } = need ?? {};
  const { serverId, channelId, locale = "en-US" } = cause ?? { ...notice, locale: undefined };
  const otherChannelId = cause && "game" in cause ? await otherChannelOf(club, cause) : null;
  const channels = [channelId, otherChannelId ?? []].flat().map((id) => ({ serverId, channelId: id }));
  const news = { records: await gamesToList(club, playerId), absences: await absencesOf(club, playerId) };
  const render = renderOptions.forAudience({
    language: notice.language ?? (await settingsOf(club.db, serverId)).language,
    locale,
  });
  return {
    stillTrue: () => true,
    ...((at === null || at > club.now()) && { holdUntil: at }),
    route: () => ({
      channels,
      waitsForChannel: true,
      patienceMs: Infinity,
      repeats: true,
    }),
    view: ({ way }) => leagueReminderView(render, playerId, news, way === "dm" ? null : serverId),
  };
};
