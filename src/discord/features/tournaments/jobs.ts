import { SECOND } from "../../../club/club.js";
import { loadTournament, markAnnounced } from "../../../club/tournaments/record.js";
import type { FeatureJob } from "../job.js";
import { podiumView, tournamentView } from "./views.js";

const redrawTournamentJob: FeatureJob = {
  name: "redrawTournament",
  owner: "tournament",
  dueColumn: "redrawAt",
  leaseMs: 15 * SECOND,
  concurrency: 8,
  shares: { channel: 1, server: 2 },
  backOffMs: 2 * SECOND,
  async run({ club, renderOptions, publisher, channels }, { id }) {
    const post = await loadTournament(club.db, id);
    if (!post) return;
    const render = renderOptions.forAudience(post);
    const message = tournamentView(render, post);
    await publisher.redraw({
      kind: "tournament",
      post,
      message,
      replacement: post.state === "cancelled" ? null : message,
      // The winner gets a new message: by now the live one is far above the last board, and edits notify nobody.
      async onRedrawn() {
        if (post.state !== "finished" || post.announced || !post.canPost) return;
        await channels.send(post.channelId, podiumView(render, post), `podium ${id}`);
        await markAnnounced(club, id);
      },
    });
  },
};

export const jobs = [redrawTournamentJob];
