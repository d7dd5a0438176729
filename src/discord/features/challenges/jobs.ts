import { expireChallenge } from "../../../club/challenges/challenges.js";
import { loadChallenge } from "../../../club/challenges/record.js";
import { SECOND } from "../../../club/club.js";
import { loadGame } from "../../../club/games/record.js";
import { markRedrawDue } from "../../../club/posts.js";
import type { FeatureJob } from "../job.js";
import { challengeView } from "./views.js";

const expireChallengeJob: FeatureJob = {
  name: "expireChallenge",
  owner: "challenge",
  dueColumn: "dueAt",
  leaseMs: null,
  concurrency: 4,
  backOffMs: 10 * SECOND,
  async run({ club }, { id }) {
    await expireChallenge(club, id);
    await markRedrawDue(club, "challenge", id);
  },
};

const redrawChallengeJob: FeatureJob = {
  name: "redrawChallenge",
  owner: "challenge",
  dueColumn: "redrawAt",
  leaseMs: 15 * SECOND,
  concurrency: 16,
  shares: { channel: 2, server: 4 },
  backOffMs: 2 * SECOND,
  async run({ club, renderOptions, publisher }, { id }) {
    const post = await loadChallenge(club.db, id);
    if (!post) return;
    // An accepted challenge's message becomes the board, unless the board goes into a thread under it.
    const accepted = post.state === "accepted";
    const game = accepted && post.threaded ? await loadGame(club.db, id) : null;
    const keepsMessage = !accepted || game?.needsThread || game?.channelId === post.messageId;
    const message = keepsMessage ? challengeView(renderOptions.forAudience(post), post) : null;
    await publisher.redraw({
      kind: "challenge",
      post,
      message,
      replacement: post.state === "open" ? message : null,
    });
  },
};

export const jobs = [expireChallengeJob, redrawChallengeJob];
