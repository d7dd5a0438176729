import { and, desc, eq, inArray, isNull, lt } from "drizzle-orm";
import { entrants, games, tournaments } from "../../db/schema.js";
import { formatHas, formatsWith } from "../../pairing/formats.js";
import { type Club, DAY, HOUR, MINUTE } from "../club.js";
import { cutShortAt } from "../games/event-end.js";
import { withTimeBack } from "../games/pauses.js";
import { type GameRecord, isNewTo, opponentSide, runningGames, waitsFor } from "../games/record.js";
import { changeGames } from "../games/writer.js";
import type { Notice } from "../notifications/outbox.js";

// A player gets at most one reminder a day, which lists all their league games and the leagues that they sit out of.

const BETWEEN_REMINDERS = DAY;
/** A new game waits this long for its reminder, so that games share one, and a prompt player gets none. */
const ANNOUNCE_AFTER = HOUR;
const TIME_AFTER_REMINDER = 12 * HOUR;
const LOOK_AGAIN = 10 * MINUTE;

/** A league that the player sits out of, because they missed a board. */
export type Absence = Pick<
  typeof tournaments.$inferSelect,
  "id" | "name" | "serverId" | "channelId" | "locale"
> & {
  readonly since: number | null;
};

/** What the opponent has asked, and the player has yet to answer. */
export function offersTo(record: GameRecord, playerId: string): ("draw" | "takeback")[] {
  const opponent = opponentSide(record, playerId);
  const askedBy = { draw: record.drawOfferBy, takeback: record.takebackBy };
  return (["draw", "takeback"] as const).filter((kind) => askedBy[kind] === opponent);
}

/**
 * When a turn first needs a reminder later than `after`: soon in a new game, when half its time has gone, and on
 * its last day. An earlier one would ping prompt players, and might be missing when a turn is at risk.
 */
function neededAt(record: GameRecord, playerId: string, after: number): number | undefined {
  const { deadline, clockMs, startedAt, turnStartedAt } = record;
  if (isNewTo(record, playerId) && after < startedAt) return turnStartedAt + ANNOUNCE_AFTER;
  const lastCall = Math.min(clockMs / 2, DAY);
  const endsAt = cutShortAt(record);
  const times = [
    (deadline ?? 0) - clockMs / 2,
    endsAt === null
      ? (deadline ?? 0) - lastCall
      : Math.max(endsAt - lastCall, turnStartedAt + ANNOUNCE_AFTER),
  ];
  return times
    .map(Math.round)
    .sort((a, b) => a - b)
    .find((at) => at > after);
}

/** If a turn needs no more reminders, it is looked at again at its deadline, which may have been extended. */
function nextLookAt(record: GameRecord, playerId: string, after: number, now: number): number {
  return neededAt(record, playerId, after) ?? Math.max(record.deadline ?? 0, now + LOOK_AGAIN);
}

/** What needs a reminder first, and when it may have one. */
export interface Need {
  readonly at: number;
  readonly cause: GameRecord | Absence;
}

/** Null if nothing needs a reminder. A new turn or a missed board makes the notice due again. */
export async function firstNeed(club: Club, { playerId, sentAt, alerts }: Notice): Promise<Need | null> {
  const now = club.now();
  const last = sentAt ?? -Infinity;
  // Somebody who wants no alerts may want them again by the time of the next need.
  const after = alerts === "none" ? now : last;
  const turns = (await gamesToList(club, playerId))
    .filter((record) => waitsFor(record, playerId))
    .map((cause) => {
      // With no board there is nothing to link to yet, and the clock waits for it.
      const earliest = cause.messageId === null ? now + LOOK_AGAIN : 0;
      return { at: Math.max(nextLookAt(cause, playerId, after, now), earliest), cause };
    });
  const absences = (await absencesOf(club, playerId)).flatMap((cause) =>
    cause.since && cause.since > after ? { at: cause.since + MINUTE, cause } : [],
  );
  const [first] = [...turns, ...absences].sort((a, b) => a.at - b.at);
  return first ? { ...first, at: Math.max(first.at, last + BETWEEN_REMINDERS) } : null;
}

/**
 * Extends the deadlines of turns that began after the last reminder. At a day a move, a turn that began just after
 * it would otherwise first be listed at its very end.
 */
export async function leaveTimeToMove(club: Club, playerId: string, lastReminder: number): Promise<void> {
  const now = club.now();
  for (const record of await gamesToList(club, playerId)) {
    const { id, step, turnStartedAt, clockMs } = record;
    if (!waitsFor(record, playerId) || turnStartedAt < lastReminder || (record.deadline ?? 0) <= now)
      continue;
    const deadline = Math.min(now, turnStartedAt + clockMs) + TIME_AFTER_REMINDER;
    if (deadline <= (record.deadline ?? 0)) continue;
    const sameTurn = and(eq(games.id, id), eq(games.step, step), lt(games.deadline, deadline));
    await changeGames(club.db, sameTurn, { deadline, showAt: now });
  }
}

/** The league games that are new to the player or wait for them, most urgent first. */
export async function gamesToList(club: Club, playerId: string): Promise<GameRecord[]> {
  const concerns = (record: GameRecord): boolean =>
    waitsFor(record, playerId) || isNewTo(record, playerId) || offersTo(record, playerId).length > 0;
  return (await runningGames(club.db, playerId))
    .filter((record) => formatHas(record.format, "remindsDaily") && concerns(record))
    .map((record) => withTimeBack(record, club.now()));
}

/** The leagues to which the player can still come back, the latest absence first. */
export function absencesOf({ db }: Club, playerId: string): Promise<Absence[]> {
  const { id, name, serverId, channelId, locale, format, state, rollCallEndsAt } = tournaments;
  const underWay = and(
    inArray(format, formatsWith("remindsDaily")),
    eq(state, "running"),
    isNull(rollCallEndsAt),
  );
  return db
    .select({ id, name, serverId, channelId, locale, since: entrants.statusAt })
    .from(entrants)
    .innerJoin(tournaments, eq(id, entrants.tournamentId))
    .where(and(eq(entrants.playerId, playerId), eq(entrants.status, "absent"), underWay))
    .orderBy(desc(entrants.statusAt), id);
}
