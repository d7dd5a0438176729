import type { ParsedComponents } from "chrono-node";
import { DateTime } from "luxon";
import { DAY } from "../club.js";
import { CHRONO_LANGUAGES, type ChronoLanguage, parseWhole } from "./chrono.js";
import { certain, doubtful, type Readings } from "./problem.js";
import { readWait } from "./wait.js";
import { type Rewrites, rewrite } from "./words.js";

/** A date, as midnight UTC. If the hour has passed on it, "20:00" means a day later and "friday" a week later. */
export interface Day {
  readonly date: DateTime;
  readonly recursInDays?: number;
}

const ESPERANTO_WEEKDAYS = {
  lund: "mon",
  mard: "tue",
  merkred: "wed",
  "jx?aux?d": "thu",
  vendred: "fri",
  sabat: "sat",
  "dimancx?": "sun",
};
const ESPERANTO_MONTHS = {
  januar: "jan",
  februar: "feb",
  mart: "mar",
  april: "apr",
  maj: "may",
  juni: "jun",
  juli: "jul",
  "aux?gust": "aug",
  septembr: "sep",
  oktobr: "oct",
  novembr: "nov",
  decembr: "dec",
};

/** Chrono has no Esperanto, so its words become English. */
const ESPERANTO: Rewrites = [
  [/\bhodiaux?\b/, "today"],
  [/\bmorgaux?\b/, "tomorrow"],
  [/\bhieraux?\b/, "yesterday"],
  [/\b(venont|sekv)an?\b/, "next"],
  [/(?<=\d)-?an?\b/, ""],
  [/\bde\b/g, ""],
  ...Object.entries({ ...ESPERANTO_WEEKDAYS, ...ESPERANTO_MONTHS }).map(
    ([stem, english]) => [new RegExp(`\\b${stem}(on?|e)?\\b`), english] as const,
  ),
];

/** Drops the small words that chrono does not know, and spells the others as it expects. */
const SPELLINGS: Rewrites = [
  [/,| -(?= |$)|^- /g, " "],
  [
    /\b((the )?day after tomorrow|ue?bermorgen|pasado manana|apres[- ]demain|depois de amanha|postmorgaux?)\b/,
    "in 2 days",
  ],
  [
    /\b(on|the|this|coming|den|diese[nm]|kommenden|el|este|le|ce|n[ao]|n?est[ae]|(?<!\d )dia|la|cx?i tiun?)\b/g,
    " ",
  ],
  [/\b(segunda|terca|quarta|quinta|sexta)\b(?:[- ]feira)?/, "$1-feira"],
  [/\b(tmw|tmrrw|2morr?ow?|tomm?orr?ow)\b/, "tomorrow"],
  [/\b(ajd|auj)\b/, "aujourd'hui"],
  [/\bdmn\b/, "demain"],
  [/\bhj\b/, "hoje"],
  [/\bamnh?\b/, "amanha"],
  [/\b(tue|wed)s\b/, "$1"],
  [/\bterca\b/, "terça"],
  [/\bmarco\b/, "março"],
  [/\bmarz\b/, "märz"],
  [/\bmanana\b/, "mañana"],
  [/\baujourd ?hui\b/, "aujourd'hui"],
  [/\b1(er|o)\b/, "1"],
];

const ONLY_IN: Readonly<Record<string, Rewrites>> = { eo: ESPERANTO, de: [[/\b\d\d?(?= [a-z])/, "$&."]] };

const NEXT = /\b(next|nae?chste[nr]?|proxim[ao]|prochain|que (viene|vem)|venontan?|sekvan?)\b/;
const LAST = /\b(last|past|letzte[nr]?|pasado|passad[ao]|dernier)\b/;
const WEEK = /\b(week|woche)\b/;
/** These words name no single day, although chrono would pick one for each. */
const VAGUE = /weekend|weekday|\b(month|year|now|jetzt|ahora|maintenant|agora)\b/;
const DOTTED_DATE = /\b(\d\d?)\. ?(\d\d?)(?:\. ?(\d{4}|\d\d)|\.)?(?!\w)/;

/** Reads folded words about a day, in the person's language if that can, and else in the others. */
export function readDay(typed: string, today: DateTime, language: string): Readings<Day> {
  const words = rewrite(typed, SPELLINGS);
  if (words === "") return typed === "" ? certain({ date: today, recursInDays: 1 }) : doubtful("unreadable");
  const wait = readWait(words);
  if (wait && wait % DAY === 0) return certain({ date: today.plus(wait) });
  if (VAGUE.test(words)) return doubtful("unreadable");

  // A date with dots has its day first everywhere. One with a slash may have either.
  const dotted = DOTTED_DATE.test(words);
  const text = rewrite(words, [
    [/\b(next week|nae?chste woche)\b/, " "],
    [NEXT, WEEK.test(words) ? "$&" : " "],
    [DOTTED_DATE, "$1/$2/$3"],
    [/\/(?= |$)|(?<=[a-z])\./g, ""],
  ]);
  const read = (tongue: ChronoLanguage | "eo"): Readings<Day>[] => {
    if (dotted && (tongue === "en" || tongue === "eo")) return [];
    // German's Tuesday and Thursday are Sunday in French, Esperanto and Spanish.
    if (tongue === "de" && language !== "de" && /\b(di|do)\b/.test(text)) return [];
    const result = parseWhole(tongue === "eo" ? "en" : tongue, rewrite(text, ONLY_IN[tongue] ?? []), today);
    if (!result || result.end || result.start.isCertain("hour")) return [];
    return [dayOf(result.start, words, today)].filter(({ doubt }) => doubt !== "unreadable");
  };
  const tongues = [...CHRONO_LANGUAGES, "eo"] as const;
  const own = tongues.filter((tongue) => language.startsWith(tongue)).flatMap(read);
  const readings = own.length > 0 ? own : tongues.flatMap(read);

  const [first] = readings;
  // A number with no word beside it may be part of the hour.
  if (!first) return /[a-z.]/.test(typed) ? dayOfMonth(words, today, language) : doubtful("unreadable");
  const swappable = dotted ? null : /(?<![\d/-])(0?[1-9]|1[0-2])[/-](0?[1-9]|1[0-2])(?!\d)/.exec(text);
  const [one, other] = [Number(swappable?.[1]), Number(swappable?.[2])];
  if (swappable && one !== other) {
    const year = /[/-](\d{4})/.exec(text)?.[1];
    return doubtful("day-or-month", comingDate(today, one, other, year), comingDate(today, other, one, year));
  }
  const dates = new Set(readings.map(({ all }) => all.map(({ date }) => date.toISODate()).join()));
  return dates.size === 1 ? first : doubtful("which-day", ...readings.flatMap(({ all }) => all));
}

/** "Le 10" or "samedi 2": the next time that a month has that day. */
function dayOfMonth(words: string, today: DateTime, language: string): Readings<Day> {
  const [, weekday, day] = /^(?:([^\d ]+) )?(\d\d?)(?:st|nd|rd|th|\.|-an?)?$/.exec(words) ?? [];
  const date = [0, 1, 2]
    .map((months) => today.plus({ months }))
    .map(({ year, month }) => DateTime.utc(year, month, Number(day ?? 0)))
    .find((each) => each.isValid && each >= today);
  if (!date) return doubtful("unreadable");
  if (!weekday) return certain({ date });
  const [named] = readDay(weekday, today, language).all;
  if (named?.recursInDays !== 7) return doubtful("unreadable");
  return named.date.weekday === date.weekday ? certain({ date }) : doubtful("wrong-weekday");
}

function comingDate(today: DateTime, day: number, month: number, year: string | undefined): Day {
  const date = DateTime.utc(Number(year ?? today.year), month, day);
  return { date: date < today && !year ? date.plus({ years: 1 }) : date };
}

function dayOf(found: ParsedComponents, words: string, today: DateTime): Readings<Day> {
  const date = DateTime.utc(found.get("year") ?? 0, found.get("month") ?? 0, found.get("day") ?? 0);
  const weekday = found.isCertain("weekday") ? found.get("weekday") : null;
  if (!date.isValid) return doubtful("unreadable");
  if (found.isCertain("day")) {
    if (weekday === null) return NEXT.test(words) ? doubtful("unreadable") : certain({ date });
    return date.weekday % 7 === weekday ? certain({ date }) : doubtful("wrong-weekday");
  }
  if (weekday === null || found.isCertain("month")) return doubtful("unreadable");
  if (LAST.test(words)) return doubtful("past");

  const coming = today.plus({ days: (weekday - today.weekday + 7) % 7 });
  if (!NEXT.test(words)) return certain({ date: coming, recursInDays: 7 });
  // "Next Friday" is the coming one to some, and that of next week to others.
  const ofNextWeek = today.startOf("week").plus({ days: 7 + ((weekday + 6) % 7) });
  // Where the week begins on Sunday, next week is then seven days further off.
  if (today.weekday === 7 && !coming.equals(today))
    return doubtful("which-day", { date: coming }, { date: coming.plus({ weeks: 1 }) });
  const agreed = WEEK.test(words) || coming.equals(today) || coming.equals(ofNextWeek);
  return agreed
    ? certain({ date: ofNextWeek })
    : doubtful("which-day", { date: coming }, { date: ofNextWeek });
}
