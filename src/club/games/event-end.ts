import { and, eq, exists, inArray, isNull } from "drizzle-orm";
import { games, tournaments } from "../../db/schema.js";
import { formatHas, formatsWith } from "../../pairing/formats.js";
import { type Club, HOUR } from "../club.js";
import type { GameRecord } from "./record.js";
import { changeGames } from "./writer.js";

// What the end of a league or an arena means for a game that is still running.

/** With this long on a first turn, a player forfeits at the end date, though it cuts their limit short. */
const FAIR_CHANCE = 12 * HOUR;

export function hadFairChance({ clockMs, deadline }: GameRecord, at: number): boolean {
  return clockMs - ((deadline ?? at) - at) >= FAIR_CHANCE;
}

/** The end date of the game's league, if it can come within this turn or the next. */
export function nearLeagueEnd({ format, eventEndsAt, deadline, clockMs }: GameRecord): number | null {
  if (!formatHas(format, "adjudicates") || !eventEndsAt || deadline === null) return null;
  return eventEndsAt <= deadline + clockMs ? eventEndsAt : null;
}

/** The end date of the game's league, if it comes before this turn's time is up. */
export function cutShortAt(record: GameRecord): number | null {
  const endsAt = nearLeagueEnd(record);
  return endsAt !== null && endsAt < (record.deadline ?? 0) ? endsAt : null;
}

/** Takes the end date off the boards, if the tournament was called off. Games are locked first, so call it unlocked. */
export async function redrawIfCalledOff({ db, now }: Club, id: string): Promise<void> {
  // Its next step sets `endedAt`, so this happens once.
  const calledOff = and(
    eq(tournaments.id, id),
    eq(tournaments.state, "cancelled"),
    isNull(tournaments.endedAt),
  );
  const runsOn = and(
    eq(games.tournamentId, id),
    inArray(games.format, formatsWith("length")),
    isNull(games.endedAt),
    exists(db.select().from(tournaments).where(calledOff)),
  );
  await changeGames(db, runsOn, { showAt: now() });
}
