import { DAY, HOUR, MINUTE } from "../club.js";
import { readDuration } from "../times/duration.js";

const MAX_AHEAD = 30 * DAY;
const WALL_CLOCK =
  /^(?:(\d{4}-\d\d-\d\d)[t ]+)?([01]?\d|2[0-3])[:.]([0-5]\d)(?::00)? ?(?:z|utc|gmt)? ?(?:([+-])(\d\d?)(?::?(\d\d))?)?$/;

/**
 * Reads "30m", "in 2 hours", "20:00", "tomorrow 8pm", "2030-05-01 20:00 +02:00" or a Discord timestamp.
 * Discord does not tell a person's time zone, so a time without one is UTC. Null unless it is within 30 days.
 */
export function parseStart(typed: string, now: number): number | null {
  const text = typed
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace(/^(today|tomorrow)\b/, (day) =>
      new Date(day === "today" ? now : now + DAY).toISOString().slice(0, 10),
    )
    .replace(
      /\b(1[0-2]|0?[1-9])(?::(\d\d))? ?([ap])m\b/,
      (_, hours, minutes = "00", half) => `${(hours % 12) + (half === "p" ? 12 : 0)}:${minutes}`,
    );
  const at = instantOf(text, now);
  return at !== null && at > now && at <= now + MAX_AHEAD ? at : null;
}

function instantOf(text: string, now: number): number | null {
  const [, seconds] = /^<t:(\d{1,11})(?::[a-z])?>$/.exec(text) ?? [];
  if (seconds) return Number(seconds) * 1000;
  const wait = readDuration(text.replace(/^in /, ""));
  if (wait !== null) return now + wait;

  const [, date, hours, minutes, sign, zoneHours = 0, zoneMinutes = 0] = WALL_CLOCK.exec(text) ?? [];
  if (!hours) return null;
  const zone = (sign === "-" ? -1 : 1) * (Number(zoneHours) * HOUR + Number(zoneMinutes) * MINUTE);
  const intoDay = Number(hours) * HOUR + Number(minutes) * MINUTE - zone;
  if (!date) return now + ((((intoDay - now) % DAY) + DAY) % DAY);
  const midnight = Date.parse(date);
  return new Date(midnight).toJSON()?.startsWith(date) ? midnight + intoDay : null;
}
