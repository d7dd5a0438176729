import { expireChallenge } from "../../../club/challenges/challenges.js";
import { SECOND } from "../../../club/club.js";
import { subjectOf } from "../../../club/subjects.js";
import type { FeatureJob } from "../job.js";

const expireChallengeJob: FeatureJob = {
  name: "expireChallenge",
  owner: "challenge",
  dueColumn: "dueAt",
  leaseMs: null,
  concurrency: 4,
  backOffMs: 10 * SECOND,
  async run({ club, publisher }, { id }) {
    await expireChallenge(club, id);
    publisher.hurry(subjectOf("challenge", id));
  },
};

export const jobs = [expireChallengeJob];
