import { parseWhole } from "./chrono.js";
import { certain, doubtful, type Readings } from "./problem.js";
import { type Rewrites, rewrite } from "./words.js";

/** A time of day. The hour is 24 or more for the small hours of the night that follows the day named. */
export interface Hour {
  readonly hour: number;
  readonly minute: number;
}

/** Each part of the day becomes one English word in braces. */
const SPELLINGS: Rewrites = [
  [/\bsonnabend/, "samstag"],
  // German "am" is "on", and must not make 12:00 into midnight.
  [
    /\bam (?=\d\d?\.|(mon|diens|donners|frei|sams|sonn)tag|mittwoch|(mo|di|mi|do|fr|sa|so)\b|abend|\w+mittag|nachsten|kommenden)/g,
    "",
  ],
  [/(?<=\d ?)([ap])\.? ?m\b\.?/g, "$1m"],
  [/\b(tonight|tonite|(esta|cette|nesta) (noche|nuit|noite)|cx?i-nokte)\b/, "today {night}"],
  [
    /\b(this|ce|cet|esta|nesta|cx?i)[ -](?=evening|afternoon|morning|soir|apres-midi|matin|tarde|manha|vespere|matene)/,
    "today ",
  ],
  [/(?<=tag|mittwoch) ?morgens?\b/, " {morning}"],
  [/(?<=tag|mittwoch)(?=abend|nach|(vor)?mittag)/, " "],
  [/\b12 (?=noon|midnight)|\b12(:00|pm| del) (?=noon|mediodia)/, ""],
  // Beside an hour, "Mittag" is a part of the day and no second hour.
  [
    /\bmittags?(?= (um )?(1[2-4]|[12])(:| ?uhr|$))|(?<=\b(um [12]|um 1[2-4]|(1[2-4]|[12])(:\d\d|(:\d\d)? ?uhr)) )mittags?\b/,
    "{afternoon}",
  ],
  [/\b(heute morgen|esta manana)\b/, "today {morning}"],
  [
    /\b((in the )?morning|fruh|morgens|vormittags?|(de|por|en) la manana|(du )?matin|(da|de|pela) manha|matene)\b(?!})/,
    "{morning}",
  ],
  [
    /\b((in the )?afternoon|nachmittags?|((de|por|en) la |da |de |a )?tarde|(de l')?apres-midi|posttagmeze)\b(?!})/,
    "{afternoon}",
  ],
  [/\b((in the )?evening|abends?|(du |au )?soir|vespere)\b/, "{evening}"],
  [/\b((at )?night|nachts?|((de|por|en) la )?noche|(da |de |a )?(?<!meia[- ])noite|nokte)\b(?!})/, "{night}"],
  [/\b(noon|midday|mittags?|mediodia|midi|meio[- ]dia|tagmez[oe])\b/, "12:00pm"],
  [/\b(midnight|mitternacht|medianoche|minuit|meia[- ]noite|noktomez[oe])\b/, "12:00am {midnight}"],
  [/(?<=\d) ?(?:h|heures?|horas?)(?:,| e| et| y)? ?(\d\d?) ?(?:mn?|mins?|minut[eo]s?)\b/, ":$1h"],
  [/:(\dh)/, ":0$1"],
  [
    /\b(?<!:)(\d\d?) ?(?:h|uhr|heures?) ?([0-5]\d)(?: ?min|m)?(?![\w./:]| (?:de |of )?(?:jan|ene|fe[bv]|ma[iry]|a[pbv]r|ju[nli]|a[uog]|se[pt]|o[cku]t|nov|d[ei][cz]))/g,
    "$1:$2h",
  ],
];

const AT = String.raw`(?:(?:\b(?:at|um|ab|a las?|as|ao|al|a|je la|je)|@) ?)`;
const NUMBER = String.raw`(?<![\d/:.])(?<hour>\d\d?)`;
const MINUTES = String.raw`(?:[:.](?<minute>\d\d)(?::00)?)`;
const UNIT = "(?<unit>[ap]m|uhr|h(?:rs?|s|oras?|eures?)?)";
const END = String.raw`(?![\w/:]|\.\d)`;

/** From the surest sign of an hour to the weakest: "8pm" or "20:00", "20.30", "at 8", "8 tonight", "tomorrow 8". */
const HOURS = [
  `${AT}?${NUMBER}(?=:|(?:\\.\\d\\d)? ?(?:[ap]m|uhr|h))${MINUTES}?(?: ?${UNIT})?${END}`,
  `${AT}?${NUMBER}${MINUTES}${END}(?!\\.)`,
  `${AT}${NUMBER}(?:-?a(?: horo)?| o'? ?clock)?${END}(?!\\.)`,
  `(?<=\\} )${NUMBER}$|^(?<early>\\d\\d?)(?= (?:today )?\\{)`,
  `(?<=^(?:today|tomorrow|heute|morgen|hoy|manana|demain|hoje|amanha|hodiaux?|morgaux?) )${NUMBER}$`,
].map((source) => new RegExp(source, "g"));

const RANGE = /\d(?: ?[ap]m|h| uhr)?(?: ?-| (?:to|till|until|bis|hasta|ate|gx?is) )\d/;

/**
 * Takes the time of day out of folded text, and leaves the words about the day. Null if there is none.
 * With `twelveHour`, "7:30" may be in the evening.
 */
export function takeHour(typed: string, twelveHour: boolean): { hours: Readings<Hour> | null; rest: string } {
  const text = rewrite(typed, SPELLINGS);
  const parts = [...text.matchAll(/\{(\w+)\}/g)].map(([, part = ""]) => part);
  const withoutParts = (words: string): string => rewrite(words, [[/\{\w+\}/g, " "]]);
  const [match, second] = HOURS.map((hour) => [...text.matchAll(hour)]).find((all) => all.length > 0) ?? [];
  if (!match) return { hours: null, rest: withoutParts(text) };
  const rest = withoutParts(`${text.slice(0, match.index)} ${text.slice(match.index + match[0].length)}`);
  if (second || RANGE.test(text.replace(/\d+-\d+-\d+/, ""))) return { hours: doubtful("range"), rest };
  return { hours: readHour(match.groups ?? {}, parts, rest, twelveHour), rest };
}

function readHour(
  found: Partial<Record<string, string>>,
  parts: string[],
  day: string,
  twelveHour: boolean,
): Readings<Hour> {
  const { hour: digits = found.early ?? "", minute: minutes, unit } = found;
  const half = unit === "am" || unit === "pm" ? unit : "";
  if (Number(digits) === 24 && !Number(minutes ?? 0) && !half) return certain({ hour: 24, minute: 0 });
  const time = parseWhole("en", `${digits}:${minutes ?? "00"}${half}`)?.start;
  if (!time) return doubtful("bad-hour");
  const [hour, minute] = [time.get("hour") ?? 0, time.get("minute") ?? 0];
  const at = (value: number): Hour => ({ hour: value, minute });
  const either = doubtful("am-or-pm", at(hour % 12), at((hour % 12) + 12));

  if (parts.includes("midnight")) {
    const endsTheDay =
      parts.includes("night") ||
      parts.includes("evening") ||
      /^(|today|heute|hoy|aujourd'hui|hoje|hodiaux?)$/.test(day);
    return endsTheDay ? certain(at(24)) : doubtful("which-midnight", at(0), at(24));
  }
  if (parts.length > 1) return doubtful("unreadable");
  if (parts[0] === "morning") return hour < 12 ? certain(at(hour)) : either;
  if (parts[0] === "afternoon")
    return half === "am" || digits === "0" ? either : certain(at((hour % 12) + 12));
  if (parts[0] === "night" || parts[0] === "evening") {
    const night = parts[0] === "night";
    // "Friday night at 1" is on Saturday by the calendar, but not everybody who types it thinks so.
    if (hour === 12 && !half) return doubtful("which-midnight", at(0), at(24));
    if (hour < (night ? 5 : 3) || half === "am") return doubtful("which-midnight", at(hour), at(hour + 24));
    // "5 at night" is dusk to some, and "5 Uhr nachts" is before dawn.
    if (night && (hour === 5 || (hour === 6 && unit === "uhr")))
      return doubtful("am-or-pm", at(hour), at(hour + 12), at(hour + 24));
    return certain(at((hour % 12) + 12));
  }
  const inDoubt = minutes ? twelveHour && hour < 12 : hour <= 12;
  return inDoubt && !unit && !digits.startsWith("0") ? either : certain(at(hour));
}
