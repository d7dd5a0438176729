import { DAY, MINUTE, SECOND } from "../../../club/club.js";
import { reschedule } from "../../../club/jobs/job.js";
import { nextPuzzleAt, puzzleRefused } from "../../../club/puzzles/daily.js";
import { loadServer } from "../../../club/servers/servers.js";
import { isPermanent, numericCodeOf } from "../../delivery/channels.js";
import type { FeatureJob } from "../job.js";

export const postDailyPuzzleJob: FeatureJob = {
  name: "postDailyPuzzle",
  owner: "server",
  dueColumn: "puzzleAt",
  leaseMs: MINUTE,
  concurrency: 4,
  backOffMs: 10 * SECOND,
  async run({ club, renderOptions, channels }, claim) {
    const server = await loadServer(club.db, claim.id);
    if (!server?.puzzleChannelId) return reschedule(club.db, claim, null);
    const channelId = server.puzzleChannelId;
    const now = club.now();
    const message = { content: renderOptions.forAudience(server).t("puzzle.daily") };
    try {
      await channels.send(channelId, message, `puzzle ${Math.floor(now / DAY)}`);
    } catch (error) {
      if (!isPermanent(error)) throw error;
      return puzzleRefused(club, claim, { channelId, code: numericCodeOf(error) });
    }
    await reschedule(club.db, claim, nextPuzzleAt(club.now()));
  },
};
