import { type Club, DAY, inTransaction } from "../club.js";
import { postDaily } from "../daily/post.js";
import { earliest } from "../messages/outcomes.js";
import { postRecap } from "../recap/post.js";
import type { Programme } from "../servers/programme.js";
import { allowsGames, settingsOf } from "../servers/servers.js";
import { clearTroubles, loadTrouble, recordTrouble } from "../servers/troubles.js";
import { postVotes, stopVotes } from "../votes/programme.js";
import { announceArena, callOffArena } from "./arena.js";
import { lockProgramme, saveProgramme } from "./record.js";
import { endSeason, postPodium, seasonHasGames } from "./seasons.js";
import { arenaDayOf, eveningPosts, isQuiet, mondayOf, nextSlot } from "./slots.js";

/** A channel may be closed for a while, as during a raid. Refusals that go on for this long stop the programme. */
const PATIENCE = 3 * DAY;

/**
 * Does what is due, and works out when to look again. A slot is used in the transaction that asks for its post, so it
 * is safe to make a programme due at any time.
 */
export function runProgramme(club: Club, id: string): Promise<void> {
  return inTransaction(club, async (club, tx) => {
    const stored = await lockProgramme(tx, id);
    const now = club.now();
    if (!stored || stored.dueAt === null || stored.dueAt > now) return;
    const refusal = await loadTrouble(tx, { serverId: id, channelId: stored.channelId }, "puzzle");
    const refusedSince = refusal && (stored.refusedSince ?? refusal.at);
    if (refusal?.at && refusedSince && refusal.at - refusedSince >= PATIENCE)
      return giveUp(club, stored, refusal.code);

    let programme: Programme = { ...stored, refusedSince, activeAt: activeAfterOutage(stored, now) };
    if (programme.seasonEndsAt !== null && programme.seasonEndsAt <= now)
      programme = await endSeason(club, programme);
    if (isQuiet(programme, now)) {
      // A season with games still ends on time, or else its players would be idle, and unranked, by its end.
      const endsAt = programme.seasonEndsAt;
      const dueAt = endsAt !== null && (await seasonHasGames(tx, id)) ? endsAt : null;
      return saveProgramme(tx, { ...programme, dueAt });
    }
    let slot = nextSlot(programme, now);
    for (; slot && slot.at <= now; slot = nextSlot(programme, now))
      programme = await (slot.post === "puzzle" ? useMorning : useEvening)(club, programme, slot.day);
    await saveProgramme(tx, { ...programme, dueAt: earliest(slot?.at ?? null, programme.seasonEndsAt) });
  });
}

/** A run that is more than a day late was kept by an outage, in which nobody could take part. */
function activeAfterOutage(programme: Programme, now: number): number | null {
  const { activeAt, dueAt } = programme;
  if (activeAt === null || dueAt === null || now - dueAt <= DAY || isQuiet(programme, dueAt)) return activeAt;
  return Math.min(now, activeAt + now - dueAt);
}

export async function useMorning(club: Club, programme: Programme, day: number): Promise<Programme> {
  await postDaily(club, programme, day);
  return { ...programme, morningAt: club.now(), puzzleDay: day };
}

/** A part that has nothing to post leaves the slot to the next. */
async function useEvening(club: Club, programme: Programme, day: number): Promise<Programme> {
  const settings = await settingsOf(club.db, programme.id);
  const mayPlay = allowsGames(settings, programme);
  const used = { ...programme, eveningAt: club.now() };
  for (const post of eveningPosts(programme, day)) {
    if (post === "podium") {
      used.podiumId = null;
      if (await postPodium(club, programme)) break;
    } else if (post === "recap") {
      used.recapDay = mondayOf(day);
      if (await postRecap(club, programme, used.recapDay - 7)) break;
    } else if (post === "arena") {
      used.arenaDay = arenaDayOf(day);
      if (mayPlay && (await announceArena(club, programme, settings, used.arenaDay))) break;
    } else if (mayPlay) await postVotes(club, programme);
  }
  return used;
}

/** Stops a programme that the caller has locked. Its slots stay used, so that starting again repeats no post. */
export async function halt(club: Club, programme: Programme): Promise<void> {
  const idle = { seasonEndsAt: null, podiumId: null, activeAt: null, refusedSince: null, dueAt: null };
  await saveProgramme(club.db, { ...programme, ...idle, running: false });
  await callOffArena(club, programme.id);
  await stopVotes(club, programme.id);
  await clearTroubles(club, programme.id, "puzzle");
}

/** Stops a programme that cannot post, and has the managers told. `code` is Discord's. */
export async function giveUp(club: Club, programme: Programme, code: number | null): Promise<void> {
  await halt(club, programme);
  await recordTrouble(club, { serverId: programme.id, channelId: programme.channelId }, "puzzle", code);
}
