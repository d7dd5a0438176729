import { certain, doubtful, type Readings } from "./problem.js";
import { zoneAtOffset, zoneNamed } from "./zones.js";

export interface TypedZone {
  readonly zone: string;
  /** For a name such as MST: the hours ahead of UTC that it strictly means, in whatever season. */
  readonly strictly?: number;
  /** Whether even those who live there may mean it strictly. */
  readonly oftenStrict?: true;
}

/**
 * A zone, and its names. People say EST or CET for the region's clock all year. The last field has the names that a large
 * part of the region means strictly, as Arizona does MST, with their offsets.
 */
const REGIONS: readonly (readonly [string, string, Readonly<Record<string, number>>])[] = [
  ["UTC", "utc z gmt", {}],
  ["America/New_York", "et eastern est edt", {}],
  ["America/Chicago", "ct central cdt", {}],
  ["America/Denver", "mt mountain mdt", { mst: -7 }],
  ["America/Los_Angeles", "pt pacific pst pdt", {}],
  ["America/Anchorage", "akst akdt", {}],
  ["America/Sao_Paulo", "brt", {}],
  ["Pacific/Honolulu", "hst", {}],
  ["Europe/Lisbon", "wet", {}],
  ["Europe/Berlin", "cet cest mez mesz", {}],
  ["Europe/Athens", "eet eest", {}],
  ["Europe/Moscow", "msk", {}],
  ["Africa/Lagos", "wat", {}],
  ["Africa/Johannesburg", "sast", {}],
  ["Asia/Singapore", "sgt", {}],
  ["Asia/Hong_Kong", "hkt", {}],
  ["Asia/Tokyo", "jst", {}],
  ["Asia/Seoul", "kst", {}],
  ["Australia/Perth", "awst", {}],
  ["Australia/Sydney", "aet aedt", { aest: 10 }],
  ["Pacific/Auckland", "nzt nzst nzdt", {}],
];

/** Abbreviations that several parts of the world use. */
const SHARED: Readonly<Record<string, readonly string[]>> = {
  ist: ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"],
  cst: ["America/Chicago", "America/Mexico_City", "Asia/Shanghai", "America/Havana"],
  bst: ["Europe/London", "Asia/Dhaka"],
  ast: ["America/Halifax", "America/Puerto_Rico", "Asia/Riyadh"],
  west: ["Europe/Lisbon", "America/Los_Angeles"],
};

/** Countries with several zones, the capital's first. Even those who live in another may mean the capital's. */
const COUNTRIES: ReadonlyMap<string, readonly string[]> = new Map([
  ["espana", ["Europe/Madrid", "Atlantic/Canary"]],
  ["mexico", ["America/Mexico_City", "America/Cancun", "America/Mazatlan", "America/Tijuana"]],
]);

/** Places that go by a region's name for winter time all year. */
const WITHOUT_SUMMER_TIME: Readonly<Record<string, string>> = {
  "Africa/Algiers": "cet",
  "Africa/Tunis": "cet",
  "America/Cancun": "est",
  "America/Jamaica": "est",
  "America/Panama": "est",
  "America/Phoenix": "mst",
  "Australia/Brisbane": "aest",
};

const ABBREVIATIONS = new Map<string, Readings<TypedZone>>([
  ...REGIONS.flatMap(([zone, allYear, seasonal]) => [
    ...(allYear.match(/\w+/g) ?? []).map((name) => [name, certain({ zone })] as const),
    ...Object.entries(seasonal).map(([name, strictly]) => [name, certain({ zone, strictly })] as const),
  ]),
  ...Object.entries(SHARED).map(
    ([name, zones]) => [name, doubtful("which-zone", ...zones.map((zone) => ({ zone })))] as const,
  ),
]);

/** Reads folded text that is only a zone: an abbreviation, a name, a city or an offset. */
export function readZone(text: string, own: string | null): Readings<TypedZone> | null {
  const abbreviation = ABBREVIATIONS.get(text);
  // Somebody who lives in one of the zones that share an abbreviation means that one.
  const shared = abbreviation?.doubt && abbreviation.all.some(({ zone }) => zone === own);
  if (own && (shared || WITHOUT_SUMMER_TIME[own] === text)) return certain({ zone: own });
  if (text === "gmt" && (own === "Europe/London" || own === "Europe/Dublin"))
    return certain({ zone: own, strictly: 0, oftenStrict: true });
  if (abbreviation) return abbreviation;
  const country = COUNTRIES.get(text);
  if (own && country?.[0] === own) return certain({ zone: own });
  if (country) return doubtful("which-zone", ...country.map((zone) => ({ zone })));

  const offset = /^(?:utc|gmt|z)? ?([+-] ?\d[\d:.]*)$/.exec(text)?.[1];
  const zone = offset ? zoneAtOffset(offset) : zoneNamed(text);
  if (zone) return certain({ zone });
  return offset ? doubtful("bad-offset") : null;
}

/** "19:00-21:00" is a range, but "20:00-05:00" is no evening's event: that is an offset. */
function isRange(before: string, after: string): boolean {
  const [, hour, pm] = /(\d\d?)(?:[:.h]\d\d)*( ?pm)?$/.exec(before) ?? [];
  const [start, end] = [
    Number(hour) + (pm ? 12 : 0),
    Number(/^\d\d?/.exec(after.replace(/^(\d)\d\d$/, "$1"))),
  ];
  return !(start > 12 && end <= 12 && end + 24 - start > 6 && (!pm || after.startsWith("0")));
}

/** After a space the dash is more often an offset's, but "8pm -10" and "7:00 -9:00" may as well be ranges. */
function mayEndRange(before: string, after: string): boolean {
  const [, from, half] = /(?<![\d/-])(\d\d?)(?:[:.h]\d\d)* ?(?:([ap]m)|h|uhr)?$/.exec(before) ?? [];
  const [, to] = /^-(\d\d?)(?:[:.]\d\d)?$/.exec(after) ?? [];
  if (!from || !to) return false;
  const [start, end] = [Number(from), Number(to)];
  if (from.startsWith("0") && !half) return end > start;
  if (start > 12 || end > 12) return end > start;
  return !to.startsWith("0") && (end > start || (end < start && end + 12 - start < 6));
}

/** Sets an offset apart from the hour that it touches, as in "20:00+2" and "20:00z". */
function spaced(text: string): string {
  return text
    .replace(/[()[\]]/g, " ")
    .replace(/(?<=\d|\d ?[ap]m|\dh)(?=\+|(z|utc|gmt)\b)/, " ")
    .replace(/^(.*\d(?:[:.h]\d\d| ?[ap]m))-(\d[\d:]*)$/, (all, before: string, after: string) =>
      /\dt\d/.test(before) || !isRange(before, after) ? `${before} -${after}` : all,
    )
    .replace(/\b(utc|gmt|z) ?([+-]) ?(?=\d)/, "$1$2");
}

const LONGEST_NAME = 3;

/** Takes the zone out of folded text. It may stand anywhere after the first word. */
export function takeZone(
  text: string,
  own: string | null,
  language: string,
): { zones: Readings<TypedZone> | null; rest: string } {
  const words = spaced(text).split(" ").filter(Boolean);
  for (let from = 1; from < words.length; from++) {
    for (let to = Math.min(words.length, from + LONGEST_NAME); to > from; to--) {
      const name = words.slice(from, to).join(" ").replace(/,$/, "");
      // A dash between spaces is punctuation, and "et" in the middle is French.
      if (name.startsWith("- ") || (name === "et" && /^(\d|demi|quart|une?$)/.test(words[to] ?? "")))
        continue;
      if (mayEndRange(words.slice(0, from).join(" "), name)) continue;
      // In Portuguese, PT is as likely to be Portugal as the Pacific.
      const zones = readZone(name === "pt" && language === "pt-BR" ? "west" : name, own);
      if (!zones) continue;
      const before = words
        .slice(0, from)
        .join(" ")
        .replace(/,? (in|(heure|hora|horario) de)$|,$/, "");
      const after = words
        .slice(to)
        .join(" ")
        .replace(/^((standard |daylight )?time|zeit)\b/, "");
      return { zones, rest: `${before} ${after.trim()}`.trim() };
    }
  }
  return { zones: null, rest: text };
}
