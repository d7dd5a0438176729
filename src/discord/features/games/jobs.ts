import { SECOND } from "../../../club/club.js";
import { checkFlag } from "../../../club/games/play.js";
import { loadGame } from "../../../club/games/record.js";
import { subjectOf } from "../../../club/subjects.js";
import type { FeatureJob } from "../job.js";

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
