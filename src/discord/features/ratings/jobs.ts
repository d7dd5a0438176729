import { MINUTE } from "../../../club/club.js";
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

export const jobs = [ageStandingsJob];
