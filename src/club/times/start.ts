import { DateTime, FixedOffsetZone } from "luxon";
import { fail, type Result, succeed } from "../../kalah/result.js";
import { DAY, SECOND } from "../club.js";
import { type Day, readDay } from "./day.js";
import { type Hour, takeHour } from "./hour.js";
import {
  andThen,
  certain,
  doubtful,
  type Meaning,
  type Readings,
  type StartTime,
  type TimeProblem,
} from "./problem.js";
import { withFullHours } from "./shorthand.js";
import { type TypedZone, takeZone } from "./typed-zone.js";
import { formatWait, readWait, waitOrHour } from "./wait.js";
import { formatWeekly, takeWeekly } from "./weekly.js";
import { fold } from "./words.js";

export const MAX_AHEAD = 30 * DAY;
const MAX_LENGTH = 100;

/** Who types, and when. Discord does not tell a person's zone, so it is null until they have chosen one. */
export interface Reader {
  readonly now: number;
  readonly zone: string | null;
  readonly language: string;
  /** The start that is being changed. An hour without a day may mean its day. */
  readonly movedFrom?: number | null;
}

/** Reads "30m", "tomorrow at 8pm", "morgen 20:00 CET" or a Discord timestamp, if it can mean only one start. */
export function readStart(typed: string, reader: Reader): Result<StartTime, TimeProblem> {
  const { now, language } = reader;
  if (fold(typed).length > MAX_LENGTH) return fail({ cause: "unreadable", meanings: [] });
  const { repeats, rest } = takeWeekly(plain(typed, language), language);
  if (repeats === "otherwise") return fail({ cause: "only-weekly", meanings: [] });
  const { all, doubt } = readingsOf(rest, reader);
  const weekly = repeats === "weekly" ? ({ weekly: true } as const) : null;
  const coming = all.filter(({ at }) => at > now);
  const possible = coming.filter(({ at }) => at <= now + MAX_AHEAD);
  // "Tonight at 1" cannot mean the night that has passed.
  const isCertain = !doubt || (doubt === "which-midnight" && coming.length === 1);
  const [first] = possible;
  if (isCertain && first) return succeed({ at: first.at, zone: first.zone, ...weekly });
  const meanings = possible.map(({ at, zone, text }) => meaningOf({ at, zone, ...weekly }, language, text));
  return fail({
    cause: doubt ?? (coming.length === 0 ? "past" : "too-far"),
    meanings: [...new Map(meanings.map((meaning) => [meaning.text, meaning])).values()],
  });
}

export function meaningOf(
  start: StartTime,
  language: string,
  text = formatStart(start.at, start.zone),
): Meaning {
  return { ...start, text: start.weekly ? formatWeekly(text, language) : text };
}

/** The same for an event in `zone`. A time without a zone may be in that one, or in the reader's own. */
export function readStartIn(zone: string, typed: string, reader: Reader): Result<StartTime, TimeProblem> {
  const own = readStart(typed, reader);
  // An event is mostly in UTC only because its organiser had no zone, so the reader's zone replaces that.
  if (zone === "UTC" || zone === reader.zone || typed.length > MAX_LENGTH) return own;
  if (takeZone(plain(typed, reader.language), reader.zone, reader.language).zones) return own;
  const its = readStart(typed, { ...reader, zone });
  if (reader.zone === null) return its;
  if (own.ok && its.ok && own.value.at === its.value.at) return its;
  const all = [its, own].flatMap((each) =>
    each.ok ? [meaningOf(each.value, reader.language)] : each.error.meanings,
  );
  const meanings = all.filter(({ at }, index) => all.findIndex((each) => each.at === at) === index);
  return fail({ cause: its.ok || own.ok ? "which-zone" : its.error.cause, meanings });
}

function plain(typed: string, language: string): string {
  return withFullHours(fold(typed).replace(/(?<=[a-z]|:\d\d)[.!]$/, ""), language);
}

/** As "2030-05-03 20:00 Europe/Berlin", which `readStart` reads back exactly. */
export function formatStart(at: number, zone: string): string {
  const time = DateTime.fromMillis(at, { zone });
  const hour = time.toISOTime({ suppressSeconds: true, suppressMilliseconds: true, includeOffset: false });
  // The hour before the clocks go back comes twice, and only its offset tells which is meant.
  const offset = time.getPossibleOffsets().length > 1 ? ` ${time.toFormat("ZZ")}` : "";
  return `${time.toISODate()} ${hour}${offset} ${zone}`;
}

type Reading = StartTime & { readonly text?: string };

const ISO = /^\d{4}-\d\d-\d\d[t ]\d\d:\d\d(:\d\d(\.\d{1,3})?)?$/;
const OFFSET_BEFORE_NAME = / ([+-]\d\d:\d\d)(?= [a-z]+\/)/;

/** For somebody with no zone, times such as "9:15 UTC" are on the 24-hour clock even in English. People rely on that. */
const PLAIN = /^((today|tomorrow) |\d{4}-\d\d-\d\d[t ]+)?\d[\d:.]+ ?(z|utc|gmt)? ?([+-][\d:]+)?$/;

interface HourReader extends Reader {
  readonly twelveHour: boolean;
}

function readingsOf(text: string, reader: Reader): Readings<Reading> {
  const { now, language } = reader;
  const twelveHour = language === "en" && (reader.zone !== null || !PLAIN.test(text));
  const own = reader.zone ?? "UTC";
  const [, seconds] = /^<t:(\d{1,11})(?::[a-z])?>$/.exec(text) ?? [];
  if (seconds) return certain({ at: Number(seconds) * SECOND, zone: own });

  const offset = OFFSET_BEFORE_NAME.exec(text)?.[1];
  const { zones, rest } = takeZone(text.replace(OFFSET_BEFORE_NAME, ""), reader.zone, language);
  return andThen(zones ?? certain({ zone: own }), (typedZone): Readings<Reading> => {
    const wait = readWait(rest);
    const kind = wait === null ? "hour" : waitOrHour(rest, language, zones !== null);
    const afterWait = { at: Math.floor((now + (wait ?? 0)) / SECOND) * SECOND, zone: typedZone.zone };
    if (kind === "wait") return certain(afterWait);
    const onClock = readOnClock(rest, typedZone, { ...reader, twelveHour });
    const asWait =
      wait !== null && kind === "either" ? [{ ...afterWait, text: formatWait(wait, language) }] : [];
    // A text with no reading at all is refused for that, because no zone would help it.
    if (!zones && reader.zone === null && onClock.all.length > 0) return doubtful("no-zone", ...asWait);
    if (asWait.length > 0) return doubtful<Reading>("wait-or-hour", ...onClock.all, ...asWait);
    if (!offset) return onClock;
    const meant = onClock.all.find(
      ({ at, zone }) => DateTime.fromMillis(at, { zone }).toFormat("ZZ") === offset,
    );
    return meant && (onClock.doubt ?? "doubled") === "doubled"
      ? certain(meant)
      : doubtful(onClock.doubt ?? "bad-offset");
  });
}

/** MST in July is Denver's time to some who type it, and Arizona's to others. */
function readOnClock(
  text: string,
  { zone, strictly, oftenStrict }: TypedZone,
  reader: HourReader,
): Readings<StartTime> {
  return andThen(readInZone(text, zone, reader), (start) => {
    const offsetIn = (name: string): number => DateTime.fromMillis(start.at, { zone: name }).offset;
    if (strictly === undefined || offsetIn(zone) === strictly * 60) return certain(start);
    if (reader.zone && !oftenStrict && offsetIn(reader.zone) === offsetIn(zone)) return certain(start);
    const literal = readInZone(text, FixedOffsetZone.instance(strictly * 60).name, reader);
    return doubtful("which-season", start, ...literal.all);
  });
}

function readInZone(
  text: string,
  zone: string,
  { now, language, twelveHour, movedFrom }: HourReader,
): Readings<StartTime> {
  const exact = ISO.test(text) ? DateTime.fromISO(text.replace(/[t ]/, "T"), { zone: "UTC" }) : null;
  if (exact?.isValid) return instantsOf(exact, zone);

  const today = dateOf(now, zone);
  const { hours, rest } = takeHour(text.replace(/(?<=\d{4}-\d\d-\d\d)t/, " "), twelveHour);
  const days = readDay(rest, today, language);
  if (!hours) return doubtful(text !== "" && days.doubt !== "unreadable" ? "no-hour" : "unreadable");
  if (days.doubt === "unreadable" && hours.doubt !== "range") return doubtful("unreadable");
  const next = andThen(hours, (hour) => andThen(days, (day) => comingInstants(day, hour, zone, now)));
  if (!movedFrom || rest !== "") return next;
  const kept = andThen(hours, (hour) => comingInstants({ date: dateOf(movedFrom, zone) }, hour, zone, now));
  const agree = String(kept.all.map(({ at }) => at)) === String(next.all.map(({ at }) => at));
  return agree ? next : doubtful(hours.doubt ?? "which-day", ...kept.all, ...next.all);
}

function dateOf(at: number, zone: string): DateTime {
  return DateTime.fromMillis(at, { zone }).setZone("UTC", { keepLocalTime: true }).startOf("day");
}

function comingInstants(
  { date, recursInDays }: Day,
  hour: Hour,
  zone: string,
  now: number,
): Readings<StartTime> {
  const wall = date.plus({ hours: hour.hour, minutes: hour.minute });
  const instants = instantsOf(wall, zone);
  const passed = instants.all.every(({ at }) => at <= now);
  return passed && recursInDays ? instantsOf(wall.plus({ days: recursInDays }), zone) : instants;
}

/** When the zone's clocks show this time: once, or around a change of summer time never or twice. */
function instantsOf(wall: DateTime, zone: string): Readings<StartTime> {
  const local = wall.setZone(zone, { keepLocalTime: true });
  const all = local.getPossibleOffsets().map((time) => ({ at: time.toMillis(), zone }));
  if (local.hour !== wall.hour || local.minute !== wall.minute) return doubtful("skipped", ...all);
  return all.length > 1 ? doubtful("doubled", ...all) : { all };
}
