import { parseDuration } from "./clock.js";
import { DAY, HOUR, MINUTE } from "./club.js";

const FURTHEST = 30 * DAY;
const WALL_CLOCK =
  /^(?:(\d{4}-\d\d-\d\d)[t ]+)?([01]?\d|2[0-3])[:.]([0-5]\d)(?::00)? ?(?:z|utc|gmt)? ?(?:([+-])(\d\d?)(?::?(\d\d))?)?$/;

/**
 * Reads "30m", "in 2 hours", "20:00", "2030-05-01 20:00 +02:00" or a Discord timestamp.
 * Discord does not tell a person's time zone, so a time without one is UTC. Null unless it is within 30 days.
 */
export function parseStart(typed: string, now: number): number | null {
  const at = instantOf(typed.normalize("NFKC").trim().toLowerCase(), now);
  return at !== null && at > now && at <= now + FURTHEST ? at : null;
}

function instantOf(text: string, now: number): number | null {
  const [, seconds] = /^<t:(\d{1,11})(?::[a-z])?>$/.exec(text) ?? [];
  if (seconds) return Number(seconds) * 1000;
  const wait = parseDuration(text.replace(/^in /, ""));
  if (wait !== null) return now + wait;

  const [, date, hours, minutes, sign, zoneHours = 0, zoneMinutes = 0] = WALL_CLOCK.exec(text) ?? [];
  if (!hours) return null;
  const zone = (sign === "-" ? -1 : 1) * (Number(zoneHours) * HOUR + Number(zoneMinutes) * MINUTE);
  const intoDay = Number(hours) * HOUR + Number(minutes) * MINUTE - zone;
  if (!date) return now + ((((intoDay - now) % DAY) + DAY) % DAY);
  const midnight = Date.parse(date);
  return new Date(midnight).toJSON()?.startsWith(date) ? midnight + intoDay : null;
}
