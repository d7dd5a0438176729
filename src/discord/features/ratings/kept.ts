import { loadSeason, podiumOf } from "../../../club/ratings/seasons.js";
import { settingsOf } from "../../../club/servers/servers.js";
import { SECOND } from "../../../pairing/clock.js";
import type { Message } from "../../ui/message.js";
import type { KeptView } from "../job.js";
import { seasonPodiumView } from "./podium-view.js";

const RECOMPUTING_WAIT = 5 * SECOND;

/** A finished season's podium, which is posted once and never edited. */
export const keptSeasonPodium: KeptView = async ({ club, renderOptions }, { id, kept }) => {
  const season = await loadSeason(club.db, id);
  if (!season) return null;
  const podium = await podiumOf(club, season.pool, season.number);
  // A cheat's games are often voided just before a season ends, and the podium must not count them.
  if (podium.recomputing) return { draw: null, againAt: club.now() + RECOMPUTING_WAIT };
  const { locale } = kept.options as { locale: string };
  const { language } = await settingsOf(club.db, season.pool);
  const draw = (): Message => seasonPodiumView(renderOptions.forAudience({ language, locale }), podium);
  return { draw, posts: true, disposable: true, last: true, trouble: "alert" };
};
