import { and, eq, lte } from "drizzle-orm";
import { tournaments } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { isCorrespondence } from "../../pairing/clock.js";
import { FORMATS } from "../../pairing/formats.js";
import { LEAVE_AFTER, LOOK_AWAY_AFTER, RECESS } from "../../pairing/outages.js";
import { type Club, DAY, HOUR, MINUTE } from "../club.js";
import { refuse } from "../refusal.js";
import { recordTrouble } from "../servers/troubles.js";
import { nextWeek } from "../times/zones.js";
import { changeTournament } from "./change.js";
import { notifyEntrants } from "./notices.js";
import { loadTournament, type Tournament, type TournamentChange, type TournamentRow } from "./record.js";
import { beginTournament } from "./rounds.js";

// A tournament before its start. A function that returns a change needs its caller to lock and to save.

const MAX_WAIT_FOR_START = 7 * DAY;

export type CancelReason = NonNullable<TournamentRow["cancelReason"]>;
export type HoldReason = NonNullable<TournamentRow["holdReason"]>;
type Timing = Pick<TournamentRow, "format" | "clockMs" | "incrementMs" | "startsAt">;
type Wait = Pick<TournamentRow, "remindAt" | "expiresAt" | "holdReason" | "dueAt">;

/**
 * When to remind the entrants: the earliest of a few set times before the start that has not passed. A league reminds
 * a day ahead, because its players get only one ping a day, and on the day itself that ping lists their games.
 */
function reminderFor(timing: Timing, startsAt: number, now: number): number | null {
  const warnings = [
    ...(FORMATS[timing.format].remindsDaily ? [DAY] : []),
    ...(isCorrespondence(timing) ? [HOUR] : []),
    ...[10 * MINUTE, 2 * MINUTE],
  ];
  return warnings.map((warning) => startsAt - warning).find((at) => at > now + MINUTE) ?? null;
}

/** The columns that follow from setting or clearing the start time. */
export function waitFor(timing: Timing, now: number): Wait {
  const { startsAt } = timing;
  const remindAt = startsAt && reminderFor(timing, startsAt, now);
  const expiresAt = startsAt === null ? now + MAX_WAIT_FOR_START : null;
  return { remindAt, expiresAt, holdReason: null, dueAt: remindAt ?? startsAt ?? expiresAt };
}

/** Whether it is a programme's arena that nobody has joined. Such an arena never starts, and posts nothing more. */
export function isUnwanted({ organiserId, entrants }: Tournament): boolean {
  return organiserId === null && entrants.length === 0;
}

export function hasEnoughEntrants(tournament: Tournament): boolean {
  return !isUnwanted(tournament) && tournament.entrants.length >= FORMATS[tournament.format].minEntrants;
}

function startsByItself(tournament: Tournament, now: number): boolean {
  const { state, startsAt } = tournament;
  return state === "open" && startsAt !== null && startsAt <= now && hasEnoughEntrants(tournament);
}

/** Cancels a tournament. It is due once more, because that run creates the next of a weekly series. */
export async function cancelled(
  club: Club,
  tournament: Tournament,
  cancelReason: CancelReason,
  byId: string | null = null,
): Promise<TournamentChange> {
  await notifyEntrants(club, tournament, "cancelled", byId, [tournament.organiserId]);
  return { state: "cancelled", cancelReason, dueAt: club.now() };
}

/** When a held tournament is cancelled. A weekly one is given up in time for the next to be announced. */
function heldUntil({ weekly, weeklyFrom, timeZone }: Tournament, now: number): number {
  if (!weekly || weeklyFrom === null) return now + MAX_WAIT_FOR_START;
  return Math.min(now + DAY, nextWeek(weeklyFrom, timeZone ?? "UTC", now + 3 * HOUR) - 2 * HOUR);
}

/** Holds a tournament until somebody presses Start, so that it does not start when its players have gone. */
export async function held(
  club: Club,
  tournament: Tournament,
  holdReason: HoldReason,
): Promise<TournamentChange> {
  await notifyEntrants(club, tournament, "held", null, [tournament.organiserId]);
  const expiresAt = heldUntil(tournament, club.now());
  return { startsAt: null, remindAt: null, holdReason, expiresAt, dueAt: expiresAt };
}

/** Reminds, starts, holds or cancels an open tournament. If it is too early for that, it only sets `dueAt`. */
export async function stepWhileOpen(club: Club, tournament: Tournament): Promise<TournamentChange> {
  const { startsAt, remindAt, createdAt } = tournament;
  const now = club.now();
  if (startsAt === null) {
    const expiresAt = tournament.expiresAt ?? createdAt + MAX_WAIT_FOR_START;
    if (now < expiresAt) return { dueAt: expiresAt };
    // Nobody could press Start at the last moment.
    if (wasMissed(tournament, expiresAt)) return { expiresAt: now + HOUR, dueAt: now + HOUR };
    return cancelled(club, tournament, "never-started");
  }
  if (now < startsAt) {
    if (remindAt === null || now < remindAt) return { dueAt: remindAt ?? startsAt };
    await notifyEntrants(club, tournament, "reminder");
    return { remindAt: null, dueAt: startsAt };
  }
  // After a longer delay than this, those who came on time would have left, and would all forfeit.
  const isTooLate = now - startsAt > (isCorrespondence(tournament) ? DAY : LEAVE_AFTER);
  const hasEnough = hasEnoughEntrants(tournament);
  // Those who waited are told of a new time, and those who could not join get the chance.
  if (!isTooLate && wasMissed(tournament, startsAt) && !(hasEnough && isCorrespondence(tournament))) {
    await notifyEntrants(club, tournament, "start");
    return { startsAt: now + RECESS, remindAt: null, dueAt: now + RECESS };
  }
  if (!hasEnough) return cancelled(club, tournament, "too-few");
  return isTooLate ? held(club, tournament, "outage") : beginTournament(club, tournament);
}

/** Whether this time fell in an outage, which then went on for longer than people keep watching. */
function wasMissed({ outages }: Tournament, at: number): boolean {
  return outages.some(({ since, until }) => since <= at && until - at >= LOOK_AWAY_AFTER);
}

/** The tournament, if its time has come and its next step is to start by itself. */
export async function aboutToStart({ db, now }: Club, id: string): Promise<Tournament | null> {
  const due = and(eq(tournaments.id, id), eq(tournaments.state, "open"), lte(tournaments.startsAt, now()));
  const tournament = (await db.$count(tournaments, due)) > 0 ? await loadTournament(db, id) : null;
  return tournament && startsByItself(tournament, now()) ? tournament : null;
}

/** Holds a tournament that is due to start, because its boards could not be posted. */
export async function holdTournament(club: Club, id: string): Promise<void> {
  await changeTournament(club, id, async (club, tournament, now) => {
    if (!startsByItself(tournament, now)) return refuse("tournament-started");
    const change = await held(club, tournament, "boards");
    await recordTrouble(club, tournament, "tournament", null);
    return succeed({ ...change, showAt: now });
  });
}

/** Cancels a tournament that is due to start in a channel where the server no longer allows games. */
export async function cancelForChannel(club: Club, id: string, homeChannelId: string): Promise<void> {
  await changeTournament(club, id, async (club, tournament, now) =>
    startsByItself(tournament, now)
      ? succeed({ ...(await cancelled(club, tournament, "channel")), homeChannelId, showAt: now })
      : refuse("tournament-started"),
  );
}
