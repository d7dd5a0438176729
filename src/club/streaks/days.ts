// The rules of a streak, as pure functions.

import { DAY, HOUR, MINUTE } from "../club.js";
import { dayIn, timeOn } from "../times/calendar.js";

/** When a streak needs its next puzzle. */
export interface Deadline {
  readonly dueDay: number;
  /** The zone of the latest solve. */
  readonly timeZone: string;
  /** The zone in which the person's days begin now. */
  readonly currentZone: string;
}

export interface Run {
  readonly days: number;
  readonly bestBefore: number;
  readonly beganAt: number;
  readonly solvedAt: number;
  readonly dueDay: number;
}

export interface Span {
  readonly since: number;
  readonly until: number;
}

/** An outage excuses a day if it took this much of it, or reached into its last hour. A shorter one excuses nothing. */
const REAL_PART = 3 * HOUR;
export const SHORTEST_OUTAGE = 5 * MINUTE;
/** The most by which summer time shortens a day anywhere. */
const SUMMER_SHIFT = 2 * HOUR;
/** A reminder is sent between these hours, or not at all. */
const EVENING = { from: 19, until: 22 };

/** After a change of zone, the later of the two midnights counts. */
export function endOf({ dueDay, timeZone, currentZone }: Deadline): number {
  const end = timeOn(timeZone, dueDay + 1);
  return currentZone === timeZone ? end : Math.max(end, timeOn(currentZone, dueDay + 1));
}

export function hasSolvedToday({ solvedAt, currentZone }: Run & Deadline, now: number): boolean {
  return dayIn(currentZone, solvedAt) >= dayIn(currentZone, now);
}

/** The last evening before the streak ends. */
export function lastEvening(deadline: Deadline): Span {
  const zone = deadline.currentZone;
  const day = dayIn(zone, endOf(deadline) - (EVENING.from + 1) * HOUR);
  return { since: timeOn(zone, day, EVENING.from), until: timeOn(zone, day, EVENING.until) };
}

/** The streak after a puzzle is solved. `zone` is the one in which the person's days begin. */
export function afterSolve(before: (Run & Deadline) | null, zone: string, now: number): Run {
  const today = dayIn(zone, now);
  const solved = { solvedAt: now, dueDay: today + 1 };
  if (!before || now >= endOf(before)) {
    const bestBefore = Math.max(before?.bestBefore ?? 0, before?.days ?? 0);
    return { ...solved, days: 1, bestBefore, beganAt: now };
  }
  const { days, bestBefore, beganAt, solvedAt, timeZone, dueDay } = before;
  const isNewDay = today > Math.min(dayIn(zone, solvedAt), dayIn(timeZone, solvedAt));
  // Nobody in one zone can be faster than this, and somebody who hops from midnight to midnight must not be.
  const hasTimePassed = now - beganAt > (days - 1) * DAY - SUMMER_SHIFT;
  return {
    ...{ solvedAt: now, dueDay: Math.max(dueDay, solved.dueDay), bestBefore, beganAt },
    days: days + Number(isNewDay && hasTimePassed),
  };
}

/** The due day once an outage is allowed for. An excused day neither breaks the streak nor adds to it. */
export function dueAfter(deadline: Deadline, { since, until }: Span): number {
  let { dueDay } = deadline;
  if (until - since < SHORTEST_OUTAGE) return dueDay;
  for (; ; dueDay++) {
    const end = endOf({ ...deadline, dueDay });
    const lostOfLast = (ms: number): number => Math.min(until, end) - Math.max(since, end - ms);
    if (lostOfLast(HOUR) <= 0 && lostOfLast(end - timeOn(deadline.currentZone, dueDay)) < REAL_PART)
      return dueDay;
  }
}
