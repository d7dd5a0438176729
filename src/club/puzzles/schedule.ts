// Which puzzle belongs to which day of the calendar.

import { DAY } from "../club.js";
import { weekdayOf } from "../times/calendar.js";
import { allPuzzles, type Puzzle } from "./collection.js";

/** The day of puzzle number 1, which is Monday 28 December 2026. */
export const FIRST_DAY: number = Date.UTC(2026, 11, 28) / DAY;
/** For how many days before its own a puzzle is kept out of the mix, so that nobody remembers its answer. */
const HELD_DAYS = 60;

let byWeekday: readonly (readonly Puzzle[])[] | undefined;

/** The daily set in seven equal parts, from the easiest to the hardest. Ids are hashes, so they shuffle each part. */
function weekdayLists(): readonly (readonly Puzzle[])[] {
  if (byWeekday) return byWeekday;
  const daily = allPuzzles().filter(({ set }) => set === "daily");
  const weeks = daily.length / 7;
  byWeekday = Array.from({ length: 7 }, (_, weekday) =>
    daily.slice(weekday * weeks, (weekday + 1) * weeks).sort((a, b) => (a.id < b.id ? -1 : 1)),
  );
  return byWeekday;
}

export function dailyPuzzle(day: number): Puzzle {
  const list = weekdayLists()[weekdayOf(day)] as readonly Puzzle[];
  return list.at(Math.floor((day - FIRST_DAY) / 7) % list.length) as Puzzle;
}

export function numberOf(day: number): number {
  return day - FIRST_DAY + 1;
}

/** A puzzle counts until the next day ends in UTC. By then, even the westernmost server has a newer post. */
export function closesAt(day: number): number {
  return (day + 2) * DAY;
}

/** The earliest day whose puzzle still counts. */
export function firstOpenDay(now: number): number {
  return Math.floor(now / DAY) - 1;
}

/** The daily puzzles that count now, or soon will. None of them can be played or looked up as an ordinary puzzle. */
export function heldPuzzles(now: number): ReadonlySet<Puzzle> {
  const first = firstOpenDay(now);
  return new Set(Array.from({ length: HELD_DAYS + 2 }, (_, index) => dailyPuzzle(first + index)));
}
