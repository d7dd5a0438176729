import { MINUTE, SECOND } from "../../../club/club.js";
import { reschedule } from "../../../club/jobs/job.js";
import { forgetDeparture } from "../../../club/players/departures.js";
import { ageStandings } from "../../../club/ratings/ranking.js";
import { loadSeason, markSeasonAnnounced, podiumOf } from "../../../club/ratings/seasons.js";
import { settingsOf } from "../../../club/servers/servers.js";
import type { FeatureJob } from "../job.js";
import { seasonPodiumView } from "./podium-view.js";

/** A run takes many standings besides the one that it was started for. */
const ageStandingsJob: FeatureJob = {
  name: "ageStandings",
  owner: "standing",
  dueColumn: "ageAt",
  leaseMs: null,
  concurrency: 1,
  backOffMs: MINUTE,
  run: ({ club }) => ageStandings(club),
};

const RECOMPUTING_WAIT = 5 * SECOND;

const announcePodiumJob: FeatureJob = {
  name: "announcePodium",
  owner: "season",
  dueColumn: "announceAt",
  leaseMs: MINUTE,
  concurrency: 4,
  backOffMs: 10 * SECOND,
  async run({ club, renderOptions, notifier }, claim) {
    const season = await loadSeason(club.db, claim.id);
    if (!season?.announceIn) return reschedule(club.db, claim, null);
    const podium = await podiumOf(club, season.pool, season.number);
    // A cheat's games are often voided just before a season ends, and the podium must not count them.
    if (podium.recomputing) return reschedule(club.db, claim, club.now() + RECOMPUTING_WAIT);
    const { channelId, locale } = season.announceIn;
    const { language } = await settingsOf(club.db, season.pool);
    const message = seasonPodiumView(renderOptions.forAudience({ language, locale }), podium);
    await notifier.toChannel({ serverId: season.pool, channelId }, message, `podium ${season.id}`);
    await markSeasonAnnounced(club.db, season.id);
  },
};

const forgetDepartureJob: FeatureJob = {
  name: "forgetDeparture",
  owner: "departure",
  dueColumn: "forgetAt",
  leaseMs: null,
  concurrency: 4,
  backOffMs: MINUTE,
  run: ({ club }, { id }) => forgetDeparture(club, id),
};

export const jobs = [ageStandingsJob, announcePodiumJob, forgetDepartureJob];
