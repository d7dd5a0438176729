import { MINUTE } from "../../../club/club.js";
import { forgetServer } from "../../../club/memberships/removal.js";
import type { FeatureJob } from "../job.js";

const forgetServerJob: FeatureJob = {
  name: "forgetServer",
  owner: "membership",
  dueColumn: "forgetAt",
  leaseMs: null,
  concurrency: 1,
  backOffMs: MINUTE,
  run: ({ club }, { id }) => forgetServer(club, id),
};

export const jobs = [forgetServerJob];
