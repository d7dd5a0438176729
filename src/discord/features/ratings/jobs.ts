import { MINUTE } from "../../../club/club.js";
import { forgetDeparture } from "../../../club/players/departures.js";
import { ageStandings } from "../../../club/ratings/ranking.js";
import type { FeatureJob } from "../job.js";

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

const forgetDepartureJob: FeatureJob = {
  name: "forgetDeparture",
  owner: "departure",
  dueColumn: "forgetAt",
  leaseMs: null,
  concurrency: 4,
  backOffMs: MINUTE,
  run: ({ club }, { id }) => forgetDeparture(club, id),
};

export const jobs = [ageStandingsJob, forgetDepartureJob];
