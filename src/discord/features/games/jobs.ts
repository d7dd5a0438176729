import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../../../club/club.js";
import { checkFlag } from "../../../club/games/play.js";
import { loadGame } from "../../../club/games/record.js";
import { subjectOf } from "../../../club/subjects.js";
import type { FeatureJob } from "../job.js";

const BOARD_CHECK = 2 * SECOND;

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
    // Only an edit finds out that a board was deleted. A slow channel must not keep other games' flags waiting.
    if (record.shared && record.level === null && record.pausedAt === null)
      await Promise.race([publisher.redraw(subjectOf("game", id)), sleep(BOARD_CHECK, null, { ref: false })]);
    // A move that was made in time may still be on its way, or Discord may have been unable to carry it.
    await inFlight.settled([record.firstId, record.secondId]);
    if (!(await heartbeat.confirmUp(record.shardKey))) return;
    const checked = await checkFlag(club, id);
    if (checked.ok && checked.value.endedAt !== null) publisher.hurry(subjectOf("game", id));
  },
};
