import { SECOND } from "../../../club/club.js";
import { alertIfAway } from "../../../club/games/alerts.js";
import { checkFlag } from "../../../club/games/play.js";
import { loadGame } from "../../../club/games/record.js";
import { subjectOf } from "../../../club/subjects.js";
import type { FeatureJob } from "../job.js";

import { renameThreadJob } from "./thread-job.js";

export const checkFlagJob: FeatureJob = {
  name: "checkFlag",
  owner: "game",
  dueColumn: "deadline",
  leaseMs: null,
  concurrency: 8,
  backOffMs: 2 * SECOND,
  async run({ club, heartbeat, inFlight, publisher }, { id }) {
    const record = await loadGame(club.db, id);
    if (!record) return;
    // A move that was made in time may still be on its way, or Discord may have been unable to carry it.
    await inFlight.settled([record.firstId, record.secondId]);
    if (!(await heartbeat.confirmUp(record.shardKey))) return;
    const checked = await checkFlag(club, id);
    if (checked.ok && checked.value.endedAt !== null) publisher.hurry(subjectOf("game", id));
  },
};

const alertJob: FeatureJob = {
  name: "alertIfAway",
  owner: "game",
  dueColumn: "alertAt",
  leaseMs: null,
  concurrency: 8,
  backOffMs: 10 * SECOND,
  run: ({ club }, { id }) => alertIfAway(club, id),
};

export const jobs = [checkFlagJob, alertJob, renameThreadJob];
