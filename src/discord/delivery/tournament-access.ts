import type { Club } from "../../club/club.js";
import { aboutToStart, cancelForChannel, holdTournament } from "../../club/tournaments/opening.js";
import type { Tournament } from "../../club/tournaments/record.js";
import { channelFoundGone } from "../../club/tournaments/rehousing.js";
import { channelProblem } from "../../club/tournaments/tournaments.js";
import type { Obstacle } from "../ui/obstacle.js";
import { type Access, holds, obstacleTo, type Purpose } from "./access.js";
import type { Inspector } from "./inspector.js";

/** What would keep any of this tournament's boards from being posted, or null. */
export function obstacleToBoards({ threaded }: Tournament, access: Access): Obstacle | null {
  const purposes: Purpose[] = ["post"];
  // If no thread can be opened, the boards go to the channel. If one can, they must be allowed in it.
  if (threaded && access.kind === "channel" && holds(access, "CreatePublicThreads")) purposes.push("thread");
  return obstacleTo(purposes, access);
}

/**
 * Stops a timed start in a channel where games are not allowed, or where the boards could not be posted. If Discord
 * gives no answer, the tournament starts on time.
 */
export async function checkTimedStart(
  { club, inspector }: { club: Club; inspector: Inspector },
  id: string,
): Promise<void> {
  const tournament = await aboutToStart(club, id);
  if (!tournament?.serverId) return;
  const access = await inspector
    .of(tournament.serverId)(tournament.channelId)
    .catch(() => null);
  if (access?.kind === "gone") {
    await channelFoundGone(club, tournament);
    return checkTimedStart({ club, inspector }, id);
  }
  const homeId = tournament.homeChannelId ?? (access?.kind === "channel" ? access.channelId : null);
  if (homeId && (await channelProblem(club.db, tournament, homeId))) await cancelForChannel(club, id, homeId);
  else if (access && obstacleToBoards(tournament, access)) await holdTournament(club, id);
}
