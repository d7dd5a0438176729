import { and, eq, inArray, isNotNull } from "drizzle-orm";
import { notices } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { FORMATS } from "../../pairing/formats.js";
import { isInRecess } from "../../pairing/outages.js";
import { awaitedAtRollCall, cooldownEnd } from "../../pairing/plan.js";
import { lastStart } from "../../pairing/progress.js";
import { type Club, MINUTE } from "../club.js";
import { type Notice, queueNotices, withdrawNotices } from "../notifications/outbox.js";
import { allowedFrom } from "../notifications/pings.js";
import { subjectOf } from "../subjects.js";
import { changeTournament } from "./change.js";
import type { Tournament, TournamentRow } from "./record.js";
import { isRoundRest, ROUND_RESTS, type RoundRest, restOf, restsNow } from "./rests.js";

const TIME_TO_COME = 10 * MINUTE;

/** One message tells an entrant of all these changes. */
export const CHANGES = ["name", "start", "clock", "length"] as const;

export const TOURNAMENT_NOTICES = [
  ...CHANGES,
  ...(["reminder", "started-early", "held", "cancelled", "series-ended"] as const),
  ...(["absent", "cooldown", "recess", "roll-call", "removed", "barred"] as const),
  ...ROUND_RESTS,
] as const;

export type TournamentNoticeKind = (typeof TOURNAMENT_NOTICES)[number];

/** These notices are taken down when they stop being true, or when a later one of their kind replaces them. */
export const FLEETING: readonly string[] = [
  ...CHANGES,
  "reminder",
  "held",
  "roll-call",
] satisfies TournamentNoticeKind[];

/** A notice takes the place of an earlier one of its kind. The caller has locked the tournament. */
export async function notify(
  club: Club,
  site: TournamentRow,
  kind: TournamentNoticeKind,
  playerIds: readonly string[],
  causedBy: string | null = null,
): Promise<void> {
  if (playerIds.length === 0) return;
  const subject = subjectOf("tournament", site.id);
  const ofKind = and(
    eq(notices.subject, subject),
    eq(notices.kind, kind),
    inArray(notices.playerId, playerIds),
  );
  await withdrawNotices(club.db, ofKind, club.now());
  const queued = playerIds.map((playerId) => ({
    ...{ subject, kind, playerId, site },
    causedBy: playerId === causedBy ? null : causedBy,
  }));
  await queueNotices(club.db, queued, club.now());
}

/** Has the router take down the sent notices that are no longer true. */
export async function recheckNotices({ db, now }: Club, id: string): Promise<void> {
  const told = and(eq(notices.subject, subjectOf("tournament", id)), isNotNull(notices.sentAt));
  await db.update(notices).set({ dueAt: now() }).where(told);
}

/** Tells everybody who has not left, and `others`. Whoever made the change, `byId`, knows of it. */
export async function notifyEntrants(
  club: Club,
  tournament: Tournament,
  kind: TournamentNoticeKind,
  byId: string | null = null,
  others: readonly (string | null)[] = [],
): Promise<void> {
  const staying = tournament.entrants.filter(({ status }) => status !== "withdrawn" && status !== "removed");
  const playerIds = new Set([
    ...staying.map(({ playerId }) => playerId),
    ...others.filter((id) => id !== null),
  ]);
  if (byId !== null) playerIds.delete(byId);
  // News for everybody may have made earlier news untrue.
  await recheckNotices(club, tournament.id);
  // An organiser can bring on one reminder after another by moving the start.
  const causedBy = kind === "reminder" ? tournament.organiserId : byId;
  return notify(club, tournament, kind, [...playerIds], causedBy);
}

/** The earliest start of which every entrant would hear in time, if this person moved it now. */
export async function earliestStartToTell(
  { db, now }: Club,
  tournament: Tournament,
  byId: string,
): Promise<number> {
  const news = {
    ...tournament,
    subject: subjectOf("tournament", tournament.id),
    kind: "start",
    causedBy: byId,
  };
  const times = await allowedFrom(
    db,
    tournament.entrants.map(({ playerId }) => ({ ...news, playerId })),
  );
  const toldAt = Math.max(0, ...times.map((time) => time ?? 0));
  return toldAt > now() ? toldAt + TIME_TO_COME : 0;
}

export function isTrueOf(tournament: Tournament, { kind, playerId }: Notice, now: number): boolean {
  const { state, closed, startsAt, remindAt, holdReason, organiserId } = tournament;
  const status = tournament.entrants.find((entrant) => entrant.playerId === playerId)?.status;
  const stays = status !== undefined && status !== "removed" && status !== "withdrawn";
  const waits = state === "open" && (startsAt === null || startsAt > now);
  if (isRoundRest(kind)) return status === "playing" && restOf(restsNow(tournament, now), playerId) === kind;
  const truths: Record<Exclude<TournamentNoticeKind, RoundRest>, boolean> = {
    name: stays && (state === "open" || state === "running"),
    start: stays && waits && holdReason === null,
    clock: stays && state === "open",
    length: stays && state === "open",
    reminder: stays && waits && startsAt !== null && remindAt === null,
    "started-early": stays && state === "running" && !closed,
    held: (stays || playerId === organiserId) && state === "open" && holdReason !== null,
    cancelled: true,
    "series-ended": true,
    absent: state === "running" && !closed && status === "absent",
    cooldown:
      state === "running" &&
      now < lastStart(tournament) &&
      cooldownEnd(FORMATS[tournament.format], tournament, playerId, now) !== null,
    recess: state === "running" && !closed && status === "playing" && isInRecess(tournament.outages, now),
    "roll-call":
      state === "running" &&
      closed &&
      awaitedAtRollCall(FORMATS[tournament.format], tournament).includes(playerId),
    removed: !stays,
    barred: !stays,
  };
  return truths[kind as keyof typeof truths];
}

/** When a roll call that is sent now ends. */
export function rollCallEnd({ rollCallEndsAt, noShowMs }: Tournament, now: number): number {
  return Math.max(rollCallEndsAt ?? 0, now + noShowMs);
}

/** However late a roll call was sent, its people get the whole time to answer. */
export async function restartRollCall(club: Club, id: string): Promise<void> {
  await changeTournament(club, id, async (_club, tournament, now) =>
    succeed({ rollCallEndsAt: rollCallEnd(tournament, now), dueAt: now }),
  );
}
