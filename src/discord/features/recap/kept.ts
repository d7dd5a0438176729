import { DAY, MINUTE } from "../../../club/club.js";
import { joinableIn } from "../../../club/lobby/listing.js";
import { arenaStart } from "../../../club/programme/slots.js";
import type { RecapOptions } from "../../../club/recap/post.js";
import { recapOf } from "../../../club/recap/recap.js";
import { loadProgramme } from "../../../club/servers/programme.js";
import { allowsGames, isRemovedFrom, settingsOf } from "../../../club/servers/servers.js";
import type { Message } from "../../ui/message.js";
import type { KeptView } from "../job.js";
import { openChannels } from "../lobby/visible.js";
import { asProgrammePost } from "../programme-post.js";
import { bookAnimation, drawAnimation } from "./animations.js";
import { recapView } from "./views.js";

/** A recap that Discord has not taken by then is dropped. */
const NEWS_FOR = DAY;
/** How long a recap waits for its animation, or for Discord to say who may see a channel. Then it goes without. */
const PATIENCE = 10 * MINUTE;
const ASK_AGAIN = 2 * MINUTE;
/** A post that keeps failing is not worth drawing again each time. */
const TRIES_WITH_ANIMATION = 3;

/** The week's recap, which is posted once and never edited. */
export const keptRecap: KeptView = async (services, { id: serverId, kept }) => {
  const { club, inspector, renderOptions } = services;
  const { monday, askedAt, locale } = kept.options as RecapOptions & { locale: string };
  const programme = await loadProgramme(club.db, serverId);
  if (!programme?.recap || kept.messageId !== null || club.now() >= askedAt + NEWS_FOR) return null;
  if (await isRemovedFrom(club.db, serverId)) return null;

  const site = { serverId, channelId: kept.channelId, parentId: null };
  let isSure = true;
  const visible = async <T extends { channelId: string }>(entries: readonly T[]): Promise<T[]> => {
    const { isOpen, complete } = await openChannels(club, inspector, site, entries);
    isSure &&= complete;
    return entries.filter(isOpen);
  };
  const recap = await recapOf(club, programme, monday, visible);
  if (!isSure && club.now() < askedAt + PATIENCE) return { draw: null, againAt: club.now() + ASK_AGAIN };
  if (!recap) return null;

  const settings = await settingsOf(club.db, serverId);
  const render = renderOptions.forAudience({ language: settings.language, locale });
  const { painter, now } = render;
  const game = kept.failures < TRIES_WITH_ANIMATION ? recap.best?.record.game : undefined;
  const drawAt = painter && game ? bookAnimation(painter, kept.id, now, askedAt + PATIENCE) : null;
  if (drawAt !== null && drawAt > now) return { draw: null, againAt: drawAt };

  const draw = async (): Promise<Message> => {
    const picture = painter && game && drawAt !== null ? await drawAnimation(painter, game) : null;
    const tournaments = await visible(await joinableIn(club, serverId));
    const arenaAt =
      programme.arena && allowsGames(settings, programme) ? arenaStart(programme, monday + 7) : null;
    return recapView(render, recap, { tournaments, arenaAt, seasonEndsAt: programme.seasonEndsAt }, picture);
  };
  return { ...asProgrammePost(services, kept), draw, disposable: true, last: true };
};
