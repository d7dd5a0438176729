import { DAY, MINUTE, SECOND } from "../../../club/club.js";
import { dailyPuzzle } from "../../../club/puzzles/collection.js";
import { puzzlePosted } from "../../../club/puzzles/daily.js";
import { loadServer } from "../../../club/servers/servers.js";
import type { FeatureJob } from "../job.js";
import { dailyPuzzleView } from "./views.js";

const postDailyPuzzleJob: FeatureJob = {
  name: "postDailyPuzzle",
  owner: "server",
  dueColumn: "puzzleAt",
  leaseMs: MINUTE,
  concurrency: 4,
  backOffMs: 10 * SECOND,
  async run({ club, renderOptions, notifier }, claim) {
    const server = await loadServer(club.db, claim.id);
    if (!server?.puzzleChannelId) return puzzlePosted(club, claim, { refused: true });
    const now = club.now();
    const message = dailyPuzzleView(renderOptions.forAudience(server), dailyPuzzle(now));
    const sent = await notifier.toChannel(server.puzzleChannelId, message, `puzzle ${Math.floor(now / DAY)}`);
    await puzzlePosted(club, claim, { refused: sent === null });
  },
};

export const jobs = [postDailyPuzzleJob];
