// What a manager does with their server's programme.

import { eq, getTableColumns } from "drizzle-orm";
import { programmes } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { type Club, inTransaction, type Person, type Place } from "../club.js";
import { preferencesOf } from "../players/preferences.js";
import { defaultsOf } from "../queries.js";
import { type ClubResult, refuse } from "../refusal.js";
import type { Programme } from "../servers/programme.js";
import { allowsGames, settingsOf, upsertServer } from "../servers/servers.js";
import { clearTroubles } from "../servers/troubles.js";
import { dayIn, timeOn } from "../times/calendar.js";
import { zoneOfLocale } from "../times/locale-zones.js";
import { postVotes, stopVotes } from "../votes/programme.js";
import { callOffArena } from "./arena.js";
import { lockProgramme, saveProgramme } from "./record.js";
import { halt, useMorning } from "./run.js";
import { nextSeasonEnd } from "./seasons.js";
import { hasPuzzleToPost, PARTS, type Part } from "./slots.js";

export { SEASON_LENGTHS } from "../../db/schema.js";

/** Somebody whose Manage Server permission has just been checked. */
export interface Manager {
  readonly person: Person;
  readonly place: Place & { readonly serverId: string };
}

export type Choice = Partial<
  Pick<Programme, Part | "running" | "channelId" | "parentId" | "timeZone" | "seasonLength">
>;

/** The server's programme, running or not. If it never had one, this is what the manager is offered. */
export async function programmeFor(club: Club, { person, place }: Manager): Promise<Programme> {
  const { serverId: id, shardKey, channelId, parentId, locale } = place;
  const [stored] = await club.db.select().from(programmes).where(eq(programmes.id, id));
  if (stored) return stored;
  const timeZone = (await preferencesOf(club, person.id)).timeZone ?? zoneOfLocale(locale);
  return {
    ...defaultsOf(getTableColumns(programmes)),
    ...{ id, shardKey, channelId, parentId, locale, timeZone, running: false },
    ...{ puzzle: true, votes: true, recap: true, arena: true },
  };
}

export function hasAnythingOn(programme: Programme): boolean {
  return programme.seasonLength !== null || PARTS.some((part) => programme[part]);
}

/** Like `/kalah puzzle`, the puzzle and the recap may be in any channel. */
export function hasGames({ votes, arena }: Programme): boolean {
  return votes || arena;
}

/** A change of zone keeps the date, so that it cannot end a second season on the same first of a month. */
function seasonEndAfter(before: Programme, after: Programme, now: number): number | null {
  return before.seasonEndsAt === null || before.seasonLength !== after.seasonLength
    ? nextSeasonEnd(after, now)
    : timeOn(after.timeZone, dayIn(before.timeZone, before.seasonEndsAt));
}

/** Saves a choice. The puzzle and the vote game post as soon as they begin or move, in place of their slots that day. */
export async function changeProgramme(
  club: Club,
  manager: Manager,
  choose: (before: Programme) => Choice,
): Promise<ClubResult<null>> {
  const { serverId, locale } = manager.place;
  await upsertServer(club.db, manager.place);
  const offered = await programmeFor(club, manager);
  return inTransaction(club, async (club, tx) => {
    await tx.insert(programmes).values(offered).onConflictDoNothing();
    const before = (await lockProgramme(tx, serverId)) ?? offered;
    let after: Programme = { ...before, ...choose(before), locale };
    if (!after.running || !hasAnythingOn(after)) {
      await (before.running ? halt(club, after) : saveProgramme(tx, { ...after, running: false }));
      return succeed(null);
    }

    const begins = (part: Part): boolean => after[part] && !(before.running && before[part]);
    const follows = (part: Part): boolean => after[part] && after.channelId !== before.channelId;
    const moves = !before.running || after.channelId !== before.channelId;
    const settings = await settingsOf(tx, serverId);
    if (((moves && hasGames(after)) || begins("votes") || begins("arena")) && !allowsGames(settings, after))
      return refuse("channel-not-allowed", { channelIds: settings.channelIds });

    const now = club.now();
    const today = dayIn(after.timeZone, now);
    after = { ...after, seasonEndsAt: seasonEndAfter(before, after, now), activeAt: now, dueAt: now };
    if (moves) {
      after.refusedSince = null;
      await clearTroubles(club, serverId, "puzzle");
    }
    if (begins("votes") || follows("votes")) after.eveningAt = now;
    // The parts may read the programme, so it is saved before they are called.
    await saveProgramme(tx, after);
    if (before.arena && !after.arena) await callOffArena(club, serverId);
    if (
      (begins("puzzle") && hasPuzzleToPost(after, today)) ||
      (follows("puzzle") && after.puzzleDay === today)
    )
      await saveProgramme(tx, await useMorning(club, after, today));
    if (begins("votes") || follows("votes")) await postVotes(club, after);
    if (before.votes && !after.votes) await stopVotes(club, serverId);
    return succeed(null);
  });
}
