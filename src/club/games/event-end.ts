import { and, eq, exists, inArray, isNull } from "drizzle-orm";
import { games, tournaments } from "../../db/schema.js";
import { FORMATS, formatHas, formatsWith } from "../../pairing/formats.js";
import { type Club, HOUR } from "../club.js";
import type { GameRecord } from "./record.js";
import { changeGames } from "./writer.js";

// What the end of a league or an arena means for a game that is still running.

/** A player who has had this long for a first turn forfeits at the end date, even with time left. */
const FAIR_CHANCE = 12 * HOUR;

export function hadFairChance({ clockMs, deadline }: GameRecord, at: number): boolean {
  return clockMs - ((deadline ?? at) - at) >= FAIR_CHANCE;
}

/** The end date of the game's league, if it can come within this turn or the next. */
export function nearLeagueEnd({ format, eventEndsAt, deadline, clockMs }: GameRecord): number | null {
  if (!formatHas(format, "adjudicates") || !eventEndsAt || deadline === null) return null;
  return eventEndsAt <= deadline + clockMs ? eventEndsAt : null;
}

/** Whether the overtime of the game's arena can run out within this turn or the next, or did before the game ended. */
export function nearsOvertimeEnd({ format, eventEndsAt, deadline, endedAt, clockMs }: GameRecord): boolean {
  if (!formatHas(format, "overtime") || !eventEndsAt) return false;
  return eventEndsAt + overtimeMs(format) <= (endedAt ?? (deadline ?? 0) + clockMs);
}

export function overtimeMs(format: GameRecord["format"]): number {
  return (format && FORMATS[format].overtime?.ms) ?? 0;
}

/** The end date of the game's league, if it comes before this turn's time is up. */
export function cutShortAt(record: GameRecord): number | null {
  const endsAt = nearLeagueEnd(record);
  return endsAt !== null && endsAt < (record.deadline ?? 0) ? endsAt : null;
}

/**
 * Takes the end date off the boards of a tournament that was called off. It locks games, which come first in the
 * order of locks, so the caller must not have locked the tournament.
 */
export async function redrawIfCalledOff({ db, now }: Club, id: string): Promise<void> {
  // The tournament's next step sets `endedAt`, so the boards are redrawn only once.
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
