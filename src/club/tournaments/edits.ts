import { succeed } from "../../kalah/result.js";
import type { Club } from "../club.js";
import type { Clock } from "../games/clock.js";
import { type ClubResult, type Refusal, refuse } from "../refusal.js";
import type { StartTime } from "../times/problem.js";
import { nextWeek } from "../times/zones.js";
import { entrantOf, removeEntrant } from "./entries.js";
import { clockProblem, lengthProblem, paceProblem } from "./limits.js";
import { earliestStartToTell, notifyEntrants } from "./notices.js";
import { waitFor } from "./opening.js";
import type { Tournament, TournamentChange } from "./record.js";
import { manageTournament, type TournamentActor } from "./tournaments.js";

export const EDIT_FIELDS = ["name", "start", "clock", "length", "description"] as const;
export type EditField = (typeof EDIT_FIELDS)[number];

/** What is left out stays as it is. */
export interface Edit {
  readonly name?: string | null;
  readonly start?: StartTime | null;
  readonly clock?: Clock;
  readonly length?: number;
  readonly description?: string | null;
}

export interface Edited {
  readonly tournament: Tournament;
  readonly changed: readonly EditField[];
  readonly refusals: Refusals;
  /** What a new start did to a weekly series. */
  readonly series: "moved" | "kept" | null;
}

type Refusals = Partial<Record<EditField, Refusal | null>>;

/** Whether the start asks for a weekly series other than the one that there is. */
function beginsSeries(tournament: Tournament, { at, weekly }: StartTime): boolean {
  return weekly === true && !(tournament.weekly && isUsualTime(tournament, at));
}

/** The fields that differ from what is stored. */
function differences(tournament: Tournament, edit: Edit): EditField[] {
  const { name, start, clock, length, description } = edit;
  const { startsAt, timeZone, clockMs, incrementMs, lengthMs } = tournament;
  const same = {
    name: name === tournament.name,
    start: start
      ? start.at === startsAt && start.zone === (timeZone ?? "UTC") && !beginsSeries(tournament, start)
      : startsAt === null,
    clock: clock?.clockMs === clockMs && clock.incrementMs === incrementMs,
    length: length === lengthMs,
    description: description === tournament.description,
  };
  return EDIT_FIELDS.filter((field) => edit[field] !== undefined && !same[field]);
}

function refusalsOf(tournament: Tournament, { start, clock, length }: Edit, earliest: number): Refusals {
  const { state, format, weekly, lengthMs } = tournament;
  if (state !== "open") {
    const late = { code: "tournament-started" } as const;
    return { start: late, clock: late, length: late };
  }
  const ofClock = clock ? clockProblem(format, clock) : null;
  const ofLength = lengthProblem(format, length ?? null);
  const pace = paceProblem(format, (!ofClock && clock) || tournament, (!ofLength && length) || lengthMs);
  // Putting a start off harms nobody who comes at the old time.
  const isUntold = start && start.at < Math.min(earliest, tournament.startsAt ?? Infinity);
  return {
    start: isUntold
      ? { code: "start-untold", until: earliest }
      : start === null && weekly
        ? { code: "weekly-needs-start" }
        : null,
    clock: ofClock ?? pace,
    length: ofLength ?? pace,
  };
}

function isUsualTime({ weeklyFrom, timeZone }: Tournament, at: number | null): boolean {
  return at !== null && weeklyFrom !== null && nextWeek(weeklyFrom, timeZone ?? "UTC", at - 1) === at;
}

/**
 * A new start moves a weekly series only if this week's tournament was at the usual time. One that was held is
 * only being made up for, so neither its new time nor a correction of that applies to later weeks.
 */
function effectOnSeries(tournament: Tournament, { start }: Edit): Edited["series"] {
  if (!tournament.weekly || !start) return null;
  if (beginsSeries(tournament, start)) return "moved";
  const isSame = isUsualTime(tournament, start.at) && start.zone === (tournament.timeZone ?? "UTC");
  return isUsualTime(tournament, tournament.startsAt) && !isSame ? "moved" : "kept";
}

function changeOf(tournament: Tournament, edit: Edit, now: number): TournamentChange {
  const { start, clock, length, ...texts } = edit;
  const change = { ...texts, ...clock, ...(length && { lengthMs: length }) };
  if (start === undefined) {
    // How early the reminder comes depends on the clock.
    const replans = clock && tournament.remindAt !== null;
    return { ...change, ...(replans && waitFor({ ...tournament, ...clock }, now)) };
  }
  const startsAt = start?.at ?? null;
  const weekly = start?.weekly ?? tournament.weekly;
  const anchor = { timeZone: start?.zone ?? null, weekly, weeklyFrom: weekly ? startsAt : null };
  const time = { startsAt, ...(effectOnSeries(tournament, edit) !== "kept" && anchor) };
  const moved = startsAt !== tournament.startsAt;
  return { ...change, ...time, ...(moved && waitFor({ ...tournament, ...clock, startsAt }, now)) };
}

/** Saves each field that can be, so that one refused field does not cost the others. */
export async function editTournament(
  club: Club,
  id: string,
  actor: TournamentActor,
  edit: Edit,
): Promise<ClubResult<Edited>> {
  let outcome: Omit<Edited, "tournament"> = { changed: [], refusals: {}, series: null };
  const saved = await manageTournament(club, id, actor, async (club, tournament, now) => {
    const asked = differences(tournament, edit);
    const all = refusalsOf(tournament, edit, await earliestStartToTell(club, tournament, actor.id));
    const changed = asked.filter((field) => !all[field]);
    const accepted: Edit = Object.fromEntries(changed.map((field) => [field, edit[field]]));
    const refusals = Object.fromEntries(asked.map((field) => [field, all[field]]));
    outcome = { changed, refusals, series: effectOnSeries(tournament, accepted) };
    for (const field of changed) {
      const onlyZone = field === "start" && edit.start?.at === tournament.startsAt;
      if (field !== "description" && !onlyZone) await notifyEntrants(club, tournament, field, actor.id);
    }
    return succeed(changeOf(tournament, accepted, now));
  });
  return saved.ok ? succeed({ tournament: saved.value, ...outcome }) : saved;
}

export function removeFromTournament(
  club: Club,
  id: string,
  actor: TournamentActor,
  playerId: string,
): Promise<ClubResult<Tournament>> {
  return manageTournament(club, id, actor, async (club, tournament, now) => {
    const status = entrantOf(tournament, playerId)?.status;
    if (!status || status === "removed") return refuse("not-an-entrant");
    await removeEntrant(club, tournament, playerId);
    return succeed({ dueAt: now });
  });
}
