import { SECOND } from "../../../club/club.js";
import { deepenReview } from "../../../club/reviews/searches.js";
import type { FeatureJob } from "../job.js";

export const deepenReviewJob: FeatureJob = {
  name: "deepenReview",
  owner: "review",
  dueColumn: "deepenAt",
  leaseMs: 30 * SECOND,
  concurrency: 1,
  backOffMs: 10 * SECOND,
  run: ({ club }, claim) => deepenReview(club, claim),
};

export const jobs = [deepenReviewJob];
