import { SECOND } from "../../../club/club.js";
import { continueVoiding } from "../../../club/moderation/voiding.js";
import type { FeatureJob } from "../job.js";

/** One step a run and one server at a time, so that the database is free for everybody else in between. */
const continueVoidingJob: FeatureJob = {
  name: "continueVoiding",
  owner: "server",
  dueColumn: "recomputeAt",
  leaseMs: null,
  concurrency: 1,
  backOffMs: 5 * SECOND,
  run: ({ club }, { id }) => continueVoiding(club, id),
};

export const jobs = [continueVoidingJob];
