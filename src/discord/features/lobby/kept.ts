import type { LobbyOptions } from "../../../club/lobby/lobbies.js";
import { LOBBY_GAP, retireOtherLobbies } from "../../../club/lobby/lobbies.js";
import { settingsOf } from "../../../club/servers/servers.js";
import { HOUR, MINUTE } from "../../../pairing/clock.js";
import { finalEdit } from "../../delivery/redraw.js";
import type { KeptView } from "../job.js";
import { formerLobbyView, postedLobbyView } from "./views.js";
import { visibleListing } from "./visible.js";

/** A lobby is redrawn regularly, because nothing marks it stale when a player is renamed or a channel is made private. */
const LOOK_AGAIN = { listing: HOUR, incomplete: 2 * MINUTE };

/** Deleting the message is how a manager takes a lobby down, so it is never posted again by itself. */
export const keptLobby: KeptView = async ({ club, inspector, renderOptions }, { id: serverId, kept }) => {
  const { channelId, messageId, stale } = kept;
  const { parentId, welcome, locale } = kept.options as LobbyOptions;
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
    // A lobby that could not be posted is kept, so that the manager who asked can be told. Nobody asks for a welcome.
    disposable: isPosted || welcome,
    onMoved: retireOtherLobbies,
  };
};

export const keptFormerLobby: KeptView = async ({ club, renderOptions }, { id, kept }) => {
  const { locale } = kept.options as LobbyOptions;
  const { language } = await settingsOf(club.db, id);
  return finalEdit(() => formerLobbyView(renderOptions.forAudience({ language, locale })));
};
