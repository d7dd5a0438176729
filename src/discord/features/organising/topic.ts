import type { Notice } from "../../../club/notifications/outbox.js";
import { CHANGES, FLEETING, isTrueOf, restartRollCall } from "../../../club/tournaments/notices.js";
import { loadTournament, type Tournament } from "../../../club/tournaments/record.js";
import { repeatWeekly } from "../../../club/tournaments/weekly.js";
import { DAY, MINUTE } from "../../../pairing/clock.js";
import { FORMATS } from "../../../pairing/formats.js";
import type { NoticeRoute } from "../../delivery/topic.js";
import type { TopicOf } from "../job.js";
import { entrantNoticeView } from "./notice-views.js";

function routeOf(tournament: Tournament, { kind }: Notice): NoticeRoute {
  const { format, state, cancelReason, noShowMs } = tournament;
  if (cancelReason === "bot-removed") return { channels: [] };
  const route = { channels: [tournament], waitsForChannel: true, takenDown: FLEETING.includes(kind) };
  // An entrant who misses the roll call can lose their place. It delays the tournament's result, so it may be given up
  // in less than the usual day.
  if (kind === "roll-call")
    return { ...route, postedAnyway: true, patienceMs: Math.min(Math.max(15 * MINUTE, noShowMs), DAY) };
  // The channel learns that its series has stopped, or when play goes on, even if there is nobody to ping.
  if (kind === "series-ended" || kind === "recess") return { ...route, postedAnyway: true };
  // A running league pings a player only in the daily reminder of their games, so these notices are quiet.
  return {
    ...route,
    quiet: FORMATS[format].remindsDaily && state === "running" && (kind === "absent" || kind === "name"),
  };
}

export const tournamentTopic: TopicOf = async ({ club, renderOptions }, id) => {
  // The next week's tournament is created first, because a notice of cancellation says whether the series goes on.
  await repeatWeekly(club, id);
  const tournament = await loadTournament(club.db, id);
  if (!tournament) return null;
  const { nextId, language, locale } = tournament;
  const next = nextId === null ? null : await loadTournament(club.db, nextId);
  return {
    stillTrue: (notice) => isTrueOf(tournament, notice, club.now()),
    route: (notice) => routeOf(tournament, notice),
    toldTogether: CHANGES,
    view(mailing) {
      const own = mailing.way === "dm" ? mailing.notices[0].language : null;
      const render = renderOptions.forAudience({ language: own ?? language, locale });
      return entrantNoticeView(render, tournament, mailing, next?.startsAt ?? null, club.now());
    },
    onSent: async ({ kinds }) => kinds.includes("roll-call") && restartRollCall(club, id),
  };
};
