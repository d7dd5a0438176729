import { DateTime } from "luxon";
import { DAY } from "../club.js";

/**
 * The first instant later than `after` on the weekday and at the local hour of `first`. In a week when
 * summer time skips that hour, it is as much later as the clocks went forward.
 */
export function nextWeek(first: number, zone: string, after: number): number {
  const start = DateTime.fromMillis(first, { zone });
  let weeks = Math.max(0, Math.floor((after - first) / (7 * DAY)) - 1);
  while (start.plus({ weeks }).toMillis() <= after) weeks++;
  return start.plus({ weeks }).toMillis();
}
