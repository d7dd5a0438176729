import { and, eq, or } from "drizzle-orm";
import { players, tournamentNotices } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { FORMATS } from "../../pairing/formats.js";
import { awaitedAtRollCall } from "../../pairing/plan.js";
import { type Club, DAY, MINUTE, SECOND } from "../club.js";
import { nameIn } from "../players/players.js";
import { changeTournament } from "./change.js";
import { entrantOf } from "./entries.js";
import type { NoticeKind } from "./notices.js";
import type { Tournament } from "./record.js";

// Turns a tournament's queued notices into messages: which are still true, who gets them, and where.

export type Notice = typeof tournamentNotices.$inferSelect &
  Pick<typeof players.$inferSelect, "name" | "username" | "alerts" | "language">;

/** One message. */
export interface Mailing {
  /** Several only if all are changes, which are told together. */
  readonly kinds: readonly NoticeKind[];
  /** A DM, a message in the channel that pings, or one there that only names its people. */
  readonly route: "dm" | "ping" | "quiet";
  /** A notice for each person, or one for each of their `kinds`. */
  readonly notices: readonly Notice[];
}

const CHANGES: readonly NoticeKind[] = ["name", "start", "clock", "length"];
/** People to a message, which holds 2,000 characters. An escaped name is much longer than a mention. */
export const BATCH = { dm: 1, ping: 50, quiet: 10 };

function isTrue(tournament: Tournament, { kind, playerId }: Notice, now: number): boolean {
  const { state, closed, startsAt, remindAt, holdReason, organiserId } = tournament;
  const entrant = entrantOf(tournament, playerId);
  const stays = entrant !== undefined && entrant.status !== "removed" && entrant.status !== "withdrawn";
  const waits = state === "open" && (startsAt === null || startsAt > now);
  const truths: Record<NoticeKind, boolean> = {
    name: stays && (state === "open" || state === "running"),
    start: stays && waits && holdReason === null,
    clock: stays && state === "open",
    length: stays && state === "open",
    reminder: stays && waits && startsAt !== null && remindAt === null,
    "started-early": stays && state === "running" && !closed,
    held: (stays || playerId === organiserId) && state === "open" && holdReason !== null,
    cancelled: true,
    "series-ended": true,
    absent: state === "running" && !closed && entrant?.status === "absent",
    "roll-call":
      state === "running" &&
      closed &&
      awaitedAtRollCall(FORMATS[tournament.format], tournament).includes(playerId),
    removed: !stays,
    barred: !stays,
  };
  return truths[kind];
}

/** Null if the notice is not to be sent. */
function routeOf(tournament: Tournament, { kind, name, alerts, direct }: Notice): Mailing["route"] | null {
  const wanted = name !== null && (alerts !== "none" || kind === "roll-call");
  if (tournament.cancelReason === "bot-removed") return wanted && alerts === "dm" ? "dm" : null;
  // The channel learns that its series has stopped, even if there is nobody to ping.
  if (!wanted) return kind === "series-ended" ? "quiet" : null;
  // A running league's one ping a day is for the games.
  const inLeague = FORMATS[tournament.format].remindsDaily && tournament.state === "running";
  if (inLeague && (kind === "absent" || kind === "name")) return "quiet";
  return alerts === "dm" || direct ? "dm" : "ping";
}

function grouped<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups.values()];
}

function batched(alike: readonly Mailing[]): Mailing[] {
  const [first] = alike as [Mailing];
  const size = BATCH[first.route];
  return Array.from({ length: Math.ceil(alike.length / size) }, (_, index) => ({
    ...first,
    notices: alike.slice(index * size, (index + 1) * size).flatMap(({ notices }) => notices),
  }));
}

/** What there is to send, with the channel's messages first. Drops the notices that are stale or unwanted. */
export async function mailingsOf(club: Club, tournament: Tournament): Promise<Mailing[]> {
  const { tournamentId, playerId, kind, occasion, queuedAt, direct, retryAt } = tournamentNotices;
  const { username, alerts, language } = players;
  const name = nameIn(tournament.serverId, playerId);
  const queued = await club.db
    .select({
      ...{ tournamentId, playerId, kind, occasion, queuedAt, direct, retryAt },
      ...{ name, username, alerts, language },
    })
    .from(tournamentNotices)
    .innerJoin(players, eq(players.id, playerId))
    .where(eq(tournamentId, tournament.id))
    .orderBy(queuedAt, playerId, kind);
  const due = queued.filter((each) => isTrue(tournament, each, club.now()) && routeOf(tournament, each));
  await settle(
    club,
    queued.filter((each) => !due.includes(each)),
  );
  const personal = grouped(due, (each) => `${each.playerId} ${CHANGES.includes(each.kind) || each.kind}`).map(
    (notices): Mailing => ({
      kinds: notices.map((each) => each.kind).sort((a, b) => CHANGES.indexOf(a) - CHANGES.indexOf(b)),
      route: routeOf(tournament, notices[0] as Notice) as Mailing["route"],
      notices,
    }),
  );
  return grouped(personal, ({ kinds, route }) => `${route} ${kinds}`)
    .flatMap(batched)
    .sort((a, b) => Number(a.route === "dm") - Number(b.route === "dm"));
}

function rowsOf(notices: readonly Notice[]): ReturnType<typeof or> {
  const { tournamentId, playerId, occasion } = tournamentNotices;
  return or(
    ...notices.map((each) =>
      and(eq(tournamentId, each.tournamentId), eq(playerId, each.playerId), eq(occasion, each.occasion)),
    ),
  );
}

/** Takes notices off the queue, unless they have been queued again since. */
export async function settle({ db }: Club, notices: readonly Notice[]): Promise<void> {
  if (notices.length > 0) await db.delete(tournamentNotices).where(rowsOf(notices));
}

export async function reroute({ db }: Club, { notices }: Mailing, direct: boolean): Promise<void> {
  await db.update(tournamentNotices).set({ direct }).where(rowsOf(notices));
}

/** Has the channel tried again, at ever longer intervals, because refusals count towards a ban of the whole bot. */
export async function retryInChannel(club: Club, { notices }: Mailing): Promise<number | null> {
  const age = club.now() - Math.max(...notices.map(({ queuedAt }) => queuedAt));
  const retryAt = age < DAY ? club.now() + Math.max(15 * SECOND, Math.round(age / 2)) : null;
  if (retryAt === null) await settle(club, notices);
  else await club.db.update(tournamentNotices).set({ direct: false, retryAt }).where(rowsOf(notices));
  return retryAt;
}

/** The time before which a mailing is not to be tried. */
export function restsUntil({ notices }: Mailing): number {
  return Math.min(...notices.map(({ retryAt }) => retryAt ?? 0));
}

/** When a roll call that is sent now ends. */
export function rollCallEnd({ rollCallEndsAt, noShowMs }: Tournament, now: number): number {
  return Math.max(rollCallEndsAt ?? 0, now + noShowMs);
}

/** However late a roll call was sent, its people get the whole time to answer. */
export async function markSent(club: Club, { id }: Tournament, { kinds, notices }: Mailing): Promise<void> {
  if (kinds.includes("roll-call"))
    await changeTournament(club, id, async (_tx, tournament, now) =>
      succeed({ rollCallEndsAt: rollCallEnd(tournament, now), dueAt: now }),
    );
  await settle(club, notices);
}

/** When to try a failed mailing again, or null if it has been given up. A roll call holds up the result meanwhile. */
export async function retryOrDrop(
  club: Club,
  { noShowMs }: Tournament,
  { kinds, notices }: Mailing,
): Promise<number | null> {
  const age = club.now() - Math.max(...notices.map(({ queuedAt }) => queuedAt));
  const patience = kinds.includes("roll-call") ? Math.min(Math.max(15 * MINUTE, noShowMs), DAY) : DAY;
  if (age < patience) return club.now() + Math.max(10 * SECOND, age / 4);
  await settle(club, notices);
  return null;
}
