import { SECOND } from "../../../club/club.js";
import { advanceTournament } from "../../../club/tournaments/advance.js";
import { repeatWeekly } from "../../../club/tournaments/weekly.js";
import { checkTimedStart } from "../../delivery/tournament-access.js";
import type { FeatureJob } from "../job.js";

const advanceTournamentJob: FeatureJob = {
  name: "advanceTournament",
  owner: "tournament",
  dueColumn: "dueAt",
  leaseMs: null,
  concurrency: 2,
  backOffMs: 2 * SECOND,
  async run(services, { id }) {
    // A tournament is due once more after its end, and the step below clears that.
    await repeatWeekly(services.club, id);
    await checkTimedStart(services, id);
    await advanceTournament(services.club, id);
  },
};

export const jobs = [advanceTournamentJob];
