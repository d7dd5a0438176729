// Switches one game to the picture style, and back.

import { switchPicture } from "../../../club/games/pictures.js";
import { type Access, obstacleTo } from "../../delivery/access.js";
import { hindered, inPlace, replyTo, say, sentence } from "../../interactions/reply.js";
import type { Obstacle } from "../../ui/obstacle.js";
import type { PermittedHandlers } from "../permitted.js";
import { actionOf, type GameContext, liveGame } from "./replies.js";

/** What the bot may do where the shared board is. Null outside a server, or if Discord does not say. */
async function accessAtBoard({ game, place, access, inspector }: GameContext): Promise<Access | null> {
  const { shared, serverId, channelId } = game;
  if (!shared || serverId === null) return null;
  if (channelId === place.channelId) return access;
  const accessTo = inspector.of(serverId);
  return accessTo(channelId).catch(() => null);
}

/** Only an edit through the channel needs a permission. A board that tokens alone can edit always gets its picture. */
async function obstacleToPicture(context: GameContext): Promise<Obstacle | null> {
  const access = await accessAtBoard(context);
  return access && !obstacleTo("edit", access) ? obstacleTo("picture", access) : null;
}

export const handlers = {
  picture: async (context, _gameId, choice) => {
    const on = choice === 1;
    if (on && !context.painter) return say("notice.no-pictures");
    const obstacle = on && (await obstacleToPicture(context));
    if (obstacle) return hindered("picture.forbidden", obstacle);
    return replyTo(await switchPicture(context.club, actionOf(context), on), (record) => {
      const receipt = record.endedAt !== null ? "refusal.game-over" : on ? "picture.on" : "picture.off";
      return { ...inPlace(context, sentence(receipt)), redraw: [liveGame(record)] };
    });
  },
} satisfies Partial<PermittedHandlers>;
