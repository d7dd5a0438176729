import { loadLobby, requestLobby } from "../../../club/lobby/lobbies.js";
import { retryRefused } from "../../../club/messages/messages.js";
import { settingsOf } from "../../../club/servers/servers.js";
import { obstacleTo } from "../../delivery/access.js";
import { command } from "../../interactions/command.js";
import { type Context, inServer } from "../../interactions/context.js";
import { hindered, inPlace, privately, type Reply, replyTo, sentence } from "../../interactions/reply.js";
import type { PermittedHandlers } from "../permitted.js";
import { avalancheLobbyView, lobbyView } from "./views.js";
import { visibleListing } from "./visible.js";

async function showLobby(context: Context): Promise<Reply> {
  const { club, place, person, inspector, managesServer } = context;
  const settings = await settingsOf(club.db, place.serverId);
  const visible = inServer(place)
    ? await visibleListing(club, place.canPost ? inspector : null, place, person.id)
    : null;
  const lobby = managesServer && inServer(place) ? await loadLobby(club.db, place.serverId) : null;
  // A refused lobby is tried again now, because the manager may just have fixed the bot's permissions.
  if (lobby?.refusedIn && lobby.posted) await retryRefused(club, lobby.posted.subject);
  const panel = { site: place, settings, listing: visible?.listing ?? null };
  return inPlace(context, (render) => lobbyView(render, panel, person.id, managesServer ? { lobby } : null));
}

export const commands = { lobby: command({}, showLobby) };

export const handlers = {
  lobby: showLobby,
  avalanche: ({ inBotDm, repliesHidden }) =>
    privately((render) => avalancheLobbyView(render, { alone: inBotDm || repliesHidden })),
  // The publisher posts the lobby, because Discord does not promise that a reply can be edited after its token expires.
  "lobby-post": async (context) => {
    const { club, place, access, message } = context;
    const obstacle = access && obstacleTo("post", access);
    if (obstacle) return hindered("lobby.cannot-post", obstacle);
    return replyTo(await requestLobby(club, place, `click ${message?.id}`), () =>
      inPlace(context, sentence("lobby.posting")),
    );
  },
} satisfies Partial<PermittedHandlers>;
