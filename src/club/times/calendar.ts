// A day is a date on the calendar, counted from 1 January 1970. When it begins depends on the time zone.

import { DateTime } from "luxon";
import { DAY } from "../club.js";

export function dayIn(zone: string, at: number): number {
  return Math.floor((at + DateTime.fromMillis(at, { zone }).offset * 60_000) / DAY);
}

/** When the clocks of `zone` show this hour on this day. An hour that summer time skips comes as much later. */
export function timeOn(zone: string, day: number, hour: number = 0): number {
  const { year, month, day: date } = DateTime.fromMillis(day * DAY, { zone: "utc" });
  return DateTime.fromObject({ year, month, day: date, hour }, { zone }).toMillis();
}

/** 0 for Monday, and 6 for Sunday. */
export function weekdayOf(day: number): number {
  return (day + 3) % 7;
}
