import { loadSeason, podiumOf } from "../../../club/ratings/seasons.js";
import type { PostOptions } from "../../../club/servers/programme.js";
import { settingsOf } from "../../../club/servers/servers.js";
import { SECOND } from "../../../pairing/clock.js";
import type { Message } from "../../ui/message.js";
import type { KeptView } from "../job.js";
import { asProgrammePost } from "../programme-post.js";
import { seasonPodiumView } from "./podium-view.js";

const RECOMPUTING_WAIT = 5 * SECOND;

/** A finished season's podium, which is posted once and never edited. */
export const keptSeasonPodium: KeptView = async ({ club, renderOptions }, { id, kept }) => {
  const season = await loadSeason(club.db, id);
  if (!season) return null;
  const podium = await podiumOf(club, season.pool, season.number);
  // A cheat's games are often voided just before a season ends, and the podium must not count them.
  if (podium.recomputing) return { draw: null, againAt: club.now() + RECOMPUTING_WAIT };
  const { locale, postBy } = kept.options as PostOptions;
  const { language } = await settingsOf(club.db, season.pool);
  const byItself = postBy !== undefined;
  const render = renderOptions.forAudience({ language, locale });
  const draw = (): Message => ({ ...seasonPodiumView(render, podium), silent: byItself });
  const posting = byItself ? asProgrammePost({ club }, kept) : ({ posts: true, trouble: "alert" } as const);
  return { ...posting, draw, disposable: true, last: true };
};
