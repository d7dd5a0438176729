import { succeed } from "../../kalah/result.js";
import { type Club, inTransaction } from "../club.js";
import type { Actor } from "../permissions.js";
import { lockPlayers } from "../players/players.js";
import { type ClubResult, refuse } from "../refusal.js";
import { loadProgramme } from "../servers/programme.js";
import { allowsGames, anyBarred, settingsOf } from "../servers/servers.js";
import { type DailyAttempt, hasResult, loadDaily, saveDaily, type Visit } from "./attempts.js";

/** In how many channels one result can be shared. */
const MAX_SHARES = 5;

/** Takes the one share that a person has for this day and channel. */
export async function shareDaily(
  club: Club,
  { person, place }: Actor,
  { day, counts }: Visit,
): Promise<ClubResult<DailyAttempt>> {
  const { serverId, channelId } = place;
  if (!counts) return refuse("no-such-puzzle");
  if (await anyBarred(club.db, serverId, [person.id])) return refuse("share-barred");
  const settings = await settingsOf(club.db, serverId);
  // The channel that has the daily post need not be one for games.
  if (
    serverId !== null &&
    !allowsGames(settings, place) &&
    (await loadProgramme(club.db, serverId))?.channelId !== channelId
  )
    return refuse("channel-not-allowed", { channelIds: settings.channelIds });
  return inTransaction(club, async (club, tx) => {
    await lockPlayers(tx, [person.id]);
    const attempt = await loadDaily(tx, person.id, day);
    const { sharedIn } = attempt;
    if (!hasResult(attempt)) return refuse("share-no-result");
    if (sharedIn.includes(channelId)) return refuse("share-repeat");
    if (sharedIn.length >= MAX_SHARES) return refuse("share-limit", { limit: MAX_SHARES });
    await saveDaily(club, { ...attempt, sharedIn: [...sharedIn, channelId] });
    return succeed(attempt);
  });
}
