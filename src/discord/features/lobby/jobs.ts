import { createHash } from "node:crypto";
import { RESTJSONErrorCodes as Codes } from "discord.js";
import { MINUTE, SECOND } from "../../../club/club.js";
import type { Lobby } from "../../../club/lobby/lobbies.js";
import {
  beginLook,
  endLook,
  forgetFormer,
  type LookResult,
  lobbyPosted,
  noteMessage,
  type PostedLobby,
  postRefused,
} from "../../../club/lobby/upkeep.js";
import { isRemovedFrom, type ServerSettings, settingsOf } from "../../../club/servers/servers.js";
import { codeOf, isPermanent } from "../../delivery/channels.js";
import type { Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import type { FeatureJob, JobServices } from "../job.js";
import { formerLobbyView, postedLobbyView } from "./views.js";
import { visibleListing } from "./visible.js";

/** Deleting the message is how a manager takes a lobby down. The last code follows a restore under another bot. */
const GONE: readonly unknown[] = [
  Codes.UnknownMessage,
  Codes.UnknownChannel,
  Codes.CannotEditMessageAuthoredByAnotherUser,
];

interface LobbyServices extends JobServices {
  readonly settings: ServerSettings;
  readonly render: RenderOptions;
}

async function draw(
  { club, inspector, settings, render }: LobbyServices,
  serverId: string,
  { channelId, parentId, welcome }: Omit<PostedLobby, "messageId">,
): Promise<{ message: Message; result: LookResult }> {
  const site = { serverId, channelId, parentId };
  const { listing, complete } = await visibleListing(club, inspector, site);
  const listed = Object.values(listing).flat().length > 0 ? "listing" : "empty";
  return {
    message: postedLobbyView(render, { site, settings, listing }, welcome),
    result: complete ? listed : "incomplete",
  };
}

async function post(
  look: LobbyServices,
  lobby: Lobby,
  wanted: Omit<PostedLobby, "messageId">,
): Promise<Lobby> {
  const { club, channels, log } = look;
  const { message } = await draw(look, lobby.id, wanted);
  try {
    const messageId = await channels.send(wanted.channelId, message, `lobby ${lobby.occasion}`);
    return await lobbyPosted(club, lobby, { ...wanted, messageId });
  } catch (error) {
    if (!isPermanent(error)) throw error;
    log.info({ err: error, server: lobby.id }, "Discord refused a lobby");
    return postRefused(club, lobby);
  }
}

async function redraw(look: LobbyServices, lobby: Lobby, posted: PostedLobby): Promise<LookResult> {
  const { club, channels, log } = look;
  const { id, refusedIn } = lobby;
  const { message, result } = await draw(look, id, posted);
  const fingerprint = createHash("sha1").update(JSON.stringify(message)).digest("hex");
  if (fingerprint === lobby.fingerprint) return result;
  // An edit may take effect although its answer is lost.
  await noteMessage(club, id, posted, { fingerprint: null });
  try {
    await channels.edit(posted.channelId, posted.messageId, message);
  } catch (error) {
    if (!isPermanent(error)) throw error;
    log.info({ err: error, server: id }, "Discord refused to update a lobby");
    const gone = GONE.includes(codeOf(error));
    await noteMessage(
      club,
      id,
      posted,
      gone ? { posted: null, refusedIn: null } : { refusedIn: posted.channelId },
    );
    return gone ? "unused" : "refused";
  }
  await noteMessage(club, id, posted, {
    fingerprint,
    refusedIn: refusedIn === posted.channelId ? null : refusedIn,
  });
  return result;
}

async function retireFormer({ club, channels, render }: LobbyServices, { id, former }: Lobby): Promise<void> {
  for (const old of former) {
    await channels.edit(old.channelId, old.messageId, formerLobbyView(render)).catch((error) => {
      if (!isPermanent(error)) throw error;
    });
    await forgetFormer(club, id, old);
  }
}

async function bringUpToDate(services: JobServices, before: Lobby): Promise<LookResult> {
  const { club, renderOptions } = services;
  if (await isRemovedFrom(club.db, before.id)) return "unused";
  const settings = await settingsOf(club.db, before.id);
  const render = renderOptions.forAudience({ language: settings.language, locale: before.locale });
  const look = { ...services, settings, render };
  const lobby = before.wanted ? await post(look, before, before.wanted) : before;
  const { posted } = lobby;
  let result: LookResult = posted ? "listing" : "unused";
  if (posted && posted.messageId === before.posted?.messageId) result = await redraw(look, lobby, posted);
  await retireFormer(look, lobby);
  return result;
}

const keepLobbyJob: FeatureJob = {
  name: "keepLobby",
  owner: "lobby",
  dueColumn: "dueAt",
  leaseMs: MINUTE,
  // So few and unhurried, that all lobbies together leave most of the global rate limit to the boards.
  concurrency: 4,
  unhurried: true,
  backOffMs: 10 * SECOND,
  async run(services, claim) {
    const { club, log } = services;
    const lobby = await beginLook(club, claim);
    if (!lobby) return;
    const result = await bringUpToDate(services, lobby).catch((error): LookResult => {
      log.warn({ err: error, server: lobby.id }, "A lobby could not be updated, and will be tried again");
      return "failed";
    });
    await endLook(club, lobby, result);
  },
};

export const jobs = [keepLobbyJob];
