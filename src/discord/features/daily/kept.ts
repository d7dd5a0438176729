import { HOUR, SECOND } from "../../../club/club.js";
import { type DailyPostOptions, notePosted } from "../../../club/daily/post.js";
import { loadDailyPost } from "../../../club/daily/results.js";
import { closesAt } from "../../../club/puzzles/schedule.js";
import { loadProgramme } from "../../../club/servers/programme.js";
import { settingsOf } from "../../../club/servers/servers.js";
import type { KeptView } from "../job.js";
import { asProgrammePost } from "../programme-post.js";
import { dailyPostView } from "./post-view.js";

const GAP = 10 * SECOND;

/** A day's post, which is kept current for as long as its puzzle counts. */
export const keptDaily: KeptView = async (services, { id: serverId, kept }) => {
  const { club, renderOptions } = services;
  const { day, locale } = kept.options as DailyPostOptions;
  const [now, isPosted] = [club.now(), kept.messageId !== null];
  if (!isPosted && !(await loadProgramme(club.db, serverId))?.puzzle) return null;
  const { language, boardStyle } = await settingsOf(club.db, serverId);
  const post = await loadDailyPost(club.db, serverId, day);
  const shared = asProgrammePost(services, kept);
  // A puzzle closes at the same moment everywhere, so the servers' last edits are spread over an hour.
  const lastAt = closesAt(day) + (kept.shardKey % HOUR);
  return {
    ...shared,
    draw: () => dailyPostView(renderOptions.forAudience({ language, locale, boardStyle }), post),
    ...{ gapMs: GAP, disposable: true, last: now >= lastAt },
    // A solver does not mark a post that is stale already, and may commit after this read, so one more redraw follows.
    againAt: isPosted && kept.stale ? now + GAP : lastAt,
    async onMoved(club, moved) {
      await notePosted(club.db, serverId, day);
      await shared.onMoved?.(club, moved);
    },
  };
};
