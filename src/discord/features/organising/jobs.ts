import { SECOND } from "../../../club/club.js";
import { advanceTournament } from "../../../club/tournaments/advance.js";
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
    await checkTimedStart(services, id);
    await advanceTournament(services.club, id);
  },
};

export const jobs = [advanceTournamentJob];
