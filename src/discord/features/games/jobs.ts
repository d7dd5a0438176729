import { SECOND } from "../../../club/club.js";
import { checkFlag } from "../../../club/games/play.js";
import { loadGame } from "../../../club/games/record.js";
import { markRedrawDue } from "../../../club/posts.js";
import type { FeatureJob } from "../job.js";
import { jobs as alertJobs } from "./alert-jobs.js";
import { redrawGameJob } from "./redraw-job.js";
import { renameThreadJob } from "./thread-job.js";
import { jobs as tokenJobs } from "./token-jobs.js";

export const checkFlagJob: FeatureJob = {
  name: "checkFlag",
  owner: "game",
  dueColumn: "deadline",
  leaseMs: null,
  concurrency: 8,
  backOffMs: 2 * SECOND,
  async run({ club, heartbeat, inFlight }, { id }) {
    const record = await loadGame(club.db, id);
    if (!record) return;
    // A move that was made in time may still be on its way, or Discord may have been unable to carry it.
    await inFlight.settled([record.firstId, record.secondId]);
    if (!(await heartbeat.confirmUp(record.shardKey))) return;
    const checked = await checkFlag(club, id);
    if (checked.ok && checked.value.endedAt !== null) await markRedrawDue(club, "game", id);
  },
};

export const jobs = [checkFlagJob, ...alertJobs, redrawGameJob, renameThreadJob, ...tokenJobs];
