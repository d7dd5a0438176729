// The timetable. A day has two slots, and each posts at most one message.

import { DAY } from "../club.js";
import type { Programme } from "../servers/programme.js";
import { dayIn, timeOn, weekdayOf } from "../times/calendar.js";

export const PARTS = ["puzzle", "votes", "recap", "arena"] as const;
export type Part = (typeof PARTS)[number];
export type Post = Part | "podium";

/** In the server's zone. A slot that was missed is made up for until `last`, and otherwise skipped. */
export const HOURS = { morning: 9, evening: 18, arena: 19, last: 22 };
export const QUIET_AFTER = 14 * DAY;

const [WEDNESDAY, THURSDAY, FRIDAY, SATURDAY] = [2, 3, 4, 5];

export function mondayOf(day: number): number {
  return day - weekdayOf(day);
}

export function arenaDayOf(day: number): number {
  return mondayOf(day) + SATURDAY;
}

/** When the arena of this day's week starts. */
export function arenaStart({ timeZone }: Programme, day: number): number {
  return timeOn(timeZone, arenaDayOf(day), HOURS.arena);
}

export function isQuiet({ activeAt }: Programme, now: number): boolean {
  return activeAt === null || now - activeAt >= QUIET_AFTER;
}

function isFree({ timeZone }: Programme, usedAt: number | null, day: number): boolean {
  return usedAt === null || dayIn(timeZone, usedAt) < day;
}

export function hasPuzzleToPost(programme: Programme, day: number): boolean {
  return programme.puzzle && programme.puzzleDay < day && isFree(programme, programme.morningAt, day);
}

/** What would like this day's evening slot, most urgent first. The recap and the arena can wait a day for a podium. */
export function eveningPosts(programme: Programme, day: number): Exclude<Post, "puzzle">[] {
  const { podiumId, recap, recapDay, arena, arenaDay, votes, eveningAt } = programme;
  if (!isFree(programme, eveningAt, day)) return [];
  const weekday = weekdayOf(day);
  const wanted = {
    podium: podiumId !== null,
    recap: recap && weekday <= WEDNESDAY && recapDay < mondayOf(day),
    arena: arena && (weekday === THURSDAY || weekday === FRIDAY) && arenaDay < arenaDayOf(day),
    votes,
  };
  return (["podium", "recap", "arena", "votes"] as const).filter((post) => wanted[post]);
}

export interface Slot {
  readonly post: Post;
  readonly day: number;
  /** In the past if the slot is open now. */
  readonly at: number;
}

/** The first slot that has something to post. Null if nothing is switched on. */
export function nextSlot(programme: Programme, now: number): Slot | null {
  const { timeZone } = programme;
  const today = dayIn(timeZone, now);
  const first = now < timeOn(timeZone, today, HOURS.last) ? today : today + 1;
  for (let day = first; day <= first + 8; day++) {
    if (hasPuzzleToPost(programme, day))
      return { post: "puzzle", day, at: timeOn(timeZone, day, HOURS.morning) };
    const [post] = eveningPosts(programme, day);
    if (post) return { post, day, at: timeOn(timeZone, day, HOURS.evening) };
  }
  return null;
}
