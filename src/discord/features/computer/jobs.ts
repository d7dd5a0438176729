import { SECOND } from "../../../club/club.js";
import { computerMove } from "../../../club/computer/turn.js";
import type { FeatureJob } from "../job.js";

const computerMoveJob: FeatureJob = {
  name: "computerMove",
  owner: "game",
  dueColumn: "thinkAt",
  leaseMs: 10 * SECOND,
  concurrency: 32,
  backOffMs: 2 * SECOND,
  run: ({ club }, { id }) => computerMove(club, id),
};

export const jobs = [computerMoveJob];
