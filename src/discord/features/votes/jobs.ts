import { SECOND } from "../../../club/club.js";
import { playVote } from "../../../club/votes/turn.js";
import type { FeatureJob } from "../job.js";

export const playVoteJob: FeatureJob = {
  name: "playVote",
  owner: "voteGame",
  dueColumn: "dueAt",
  leaseMs: null,
  // Nobody is waiting at the board, so these searches leave the engine's workers to those who are.
  concurrency: 2,
  backOffMs: 10 * SECOND,
  run: ({ club }, { id }) => playVote(club, id),
};
