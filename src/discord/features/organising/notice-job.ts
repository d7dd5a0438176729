import { stopDirectAlerts } from "../../../club/games/alerts.js";
import { reschedule } from "../../../club/jobs/job.js";
import {
  type Mailing,
  mailingsOf,
  markSent,
  type Notice,
  reroute,
  restsUntil,
  retryInChannel,
  retryOrDrop,
  settle,
} from "../../../club/tournaments/mailings.js";
import type { NoticeKind } from "../../../club/tournaments/notices.js";
import { loadTournament, type Tournament } from "../../../club/tournaments/record.js";
import { repeatWeekly } from "../../../club/tournaments/weekly.js";
import { SENDING } from "../games/alert-jobs.js";
import type { FeatureJob, JobServices } from "../job.js";
import { entrantNoticeView } from "./notice-views.js";

/** Few enough to end within the lease, and for what they say to be fresh. */
const MAILINGS_A_RUN = 5;
/** Worth a DM where the channel refuses them, because they say when to come. The others wait for the channel. */
const URGENT: readonly NoticeKind[] = ["start", "reminder", "started-early", "held", "cancelled"];

/** False if Discord refused it. */
async function send(
  { club, renderOptions, notifier }: JobServices,
  tournament: Tournament,
  mailing: Mailing,
): Promise<boolean> {
  const [{ playerId, language }] = mailing.notices as [Notice];
  const isDm = mailing.route === "dm";
  const render = renderOptions.forAudience({
    language: (isDm ? language : null) ?? tournament.language,
    locale: tournament.locale,
  });
  const next = tournament.nextId === null ? null : await loadTournament(club.db, tournament.nextId);
  const message = entrantNoticeView(render, tournament, mailing, next?.startsAt ?? null, club.now());
  const key = mailing.notices.map((each) => `${each.occasion} ${each.playerId}`).join();
  const sent = isDm
    ? notifier.toPerson(playerId, message, key)
    : notifier.toChannel(tournament, message, key);
  return (await sent) !== null;
}

/** Sends a refused mailing the other way, or later. Returns when to look again. */
async function afterRefusal(
  { club }: JobServices,
  tournament: Tournament,
  mailing: Mailing,
): Promise<number | null> {
  const { route, kinds, notices } = mailing;
  const [{ playerId, direct }] = notices as [Notice];
  // Only at its first refusal, so that closed DMs are tried once.
  const worthDm = kinds.some((kind) => URGENT.includes(kind)) && restsUntil(mailing) === 0;
  if (tournament.cancelReason === "bot-removed") await settle(club, notices);
  else if (route === "dm" && !direct) await stopDirectAlerts(club, playerId);
  else if (kinds.includes("roll-call")) {
    // A place depends on it, so the two ways take turns until it is given up.
    await reroute(club, mailing, route !== "dm");
    return retryOrDrop(club, tournament, mailing);
  } else if (route === "ping" && worthDm) await reroute(club, mailing, true);
  else return retryInChannel(club, mailing);
  return club.now();
}

/** Returns when to look again, if the mailing is still to be sent. */
async function deliver(
  services: JobServices,
  tournament: Tournament,
  mailing: Mailing,
): Promise<number | null> {
  const { club, log } = services;
  try {
    if (!(await send(services, tournament, mailing)))
      return await afterRefusal(services, tournament, mailing);
  } catch (error) {
    log.warn({ err: error, id: tournament.id }, "A tournament's notice could not be sent");
    return retryOrDrop(club, tournament, mailing);
  }
  await markSent(club, tournament, mailing);
  return null;
}

export const notifyEntrantsJob: FeatureJob = {
  name: "notifyEntrants",
  owner: "tournament",
  dueColumn: "noticeAt",
  ...SENDING,
  async run(services, claim) {
    const { club } = services;
    // A cancellation says whether the series goes on.
    await repeatWeekly(club, claim.id);
    const tournament = await loadTournament(club.db, claim.id);
    if (!tournament) return;
    const queued = await mailingsOf(club, tournament);
    const mailings = queued.filter((each) => restsUntil(each) <= club.now());
    const resting = queued.filter((each) => !mailings.includes(each)).map(restsUntil);
    const retries: number[] = [];
    for (const mailing of mailings.slice(0, MAILINGS_A_RUN)) {
      const retryAt = await deliver(services, tournament, mailing);
      if (retryAt !== null) retries.push(retryAt);
    }
    // The rest follow at once, unless none of these got through.
    if (mailings.length > MAILINGS_A_RUN && retries.length < MAILINGS_A_RUN) retries.push(club.now());
    const times = [...retries, ...resting];
    await reschedule(club.db, claim, times.length > 0 ? Math.min(...times) : null);
  },
};
