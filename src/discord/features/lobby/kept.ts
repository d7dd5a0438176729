import type { LobbyOptions } from "../../../club/lobby/lobbies.js";
import { LOBBY_GAP, loadLobby, retireOtherLobbies } from "../../../club/lobby/lobbies.js";
import { settingsOf } from "../../../club/servers/servers.js";
import { HOUR, MINUTE } from "../../../pairing/clock.js";
import { finalEdit } from "../../delivery/redraw.js";
import type { KeptView } from "../job.js";
import { formerLobbyView, postedLobbyView } from "./views.js";
import { visibleListing } from "./visible.js";

/** A lobby is redrawn regularly, because nothing marks it stale when a player is renamed or a channel is made private. */
const LOOK_AGAIN = { listing: HOUR, incomplete: 2 * MINUTE };
const LINK_LASTS = 10 * MINUTE;

/** Deleting the message is how a manager takes a lobby down, so it is never posted again by itself. */
export const keptLobby: KeptView = async ({ club, inspector, renderOptions }, { id: serverId, kept }) => {
  const { channelId, messageId, stale } = kept;
  const { parentId, welcome, locale, lowered } = kept.options as LobbyOptions;
  const site = { serverId, channelId, parentId };
  const settings = await settingsOf(club.db, serverId);
  const { listing, complete } = await visibleListing(club, inspector, site);
  const render = renderOptions.forAudience({ language: settings.language, locale });

  const listsAnything = Object.values(listing).flat().length > 0;
  const usualWait = !complete ? LOOK_AGAIN.incomplete : listsAnything ? LOOK_AGAIN.listing : null;
  // A change does not mark a lobby that is stale already, and may commit after this read, so one more redraw follows.
  const wait = stale ? LOBBY_GAP : usualWait;
  const isPosted = messageId !== null;
  return {
    draw: () => postedLobbyView(render, { site, settings, listing }, welcome),
    ...{ posts: !isPosted, persistent: isPosted, gapMs: LOBBY_GAP, againAt: wait && club.now() + wait },
    // A lobby that could not be posted is kept, so that the manager who asked can be told. If nobody asked, it is dropped.
    disposable: isPosted || welcome || lowered,
    onMoved: retireOtherLobbies,
  };
};

/**
 * A former lobby links to the new one for a while. Then one that came down by itself is deleted, so that they do not
 * litter the channel. Any other stays as a signpost, since a manager may have pinned it or linked to it.
 */
export const keptFormerLobby: KeptView = async ({ club, channels, renderOptions }, { id, kept }) => {
  const { locale, lowered, retiredAt = 0 } = kept.options as LobbyOptions;
  const { language } = await settingsOf(club.db, id);
  const render = renderOptions.forAudience({ language, locale });
  const againAt = retiredAt + LINK_LASTS;
  if (club.now() < againAt) {
    const { posted } = await loadLobby(club.db, id);
    return { draw: () => formerLobbyView(render, posted), againAt, disposable: true };
  }
  return {
    ...finalEdit(() => formerLobbyView(render, null)),
    after: async (miss) => {
      // If the deletion fails, the signpost that stays is still true.
      if (lowered && !miss && kept.messageId)
        await channels.remove(kept.channelId, kept.messageId).catch(() => {});
    },
  };
};
