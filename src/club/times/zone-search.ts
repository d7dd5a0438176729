import { DateTime } from "luxon";
import { DAY } from "../club.js";
import { type PlaceZones, placeKey, placeNamed } from "./places.js";
import { readZone } from "./typed-zone.js";
import { fold } from "./words.js";
import { zonesByName } from "./zones.js";

/** As many common zones as fit one menu, from west to east. */
export const COMMON_ZONES: readonly string[] = [
  "America/Los_Angeles",
  "America/Denver",
  "America/Mexico_City",
  "America/Chicago",
  "America/Bogota",
  "America/New_York",
  "America/Santiago",
  "America/Buenos_Aires",
  "America/Sao_Paulo",
  "UTC",
  "Europe/London",
  "Europe/Madrid",
  "Europe/Paris",
  "Europe/Berlin",
  "Africa/Lagos",
  "Europe/Athens",
  "Africa/Johannesburg",
  "Europe/Moscow",
  "Asia/Dubai",
  "Asia/Kolkata",
  "Asia/Jakarta",
  "Asia/Shanghai",
  "Asia/Tokyo",
  "Australia/Sydney",
  "Pacific/Auckland",
];

/** Words around a place's name, in the bot's languages, as in "I live in Ohio" or "heure de Paris". */
const FILLER = new Set(
  `time zone timezone standard daylight saving savings summer winter i m im live am in from the of and near my is state
  zeit zeitzone sommerzeit winterzeit normalzeit ich wohne bei und
  hora horario zona horaria estandar verano invierno vivo soy en de del el y
  heure fuseau horaire normale ete hiver j habite a au du des d l et
  fuso padrao verao eu moro em no na do da e tempo horzono mi logas la`.split(/\s+/),
);
/** "UTC 2" is offered with either sign. */
const UNSIGNED_OFFSET = /\b(?:utc|gmt) ?(\d[\d:]*)/;
const LONGEST_NAME = 5;
/** A town, its state, its country and an offset. Comparing the zones of many more would hold up other clicks. */
const MAX_NAMES = 4;
/** People also use these names for a place with another clock, as those in London do GMT. */
const SHARED_NAME = /^(gmt|mountain|mt|mst|aest)$/;

export interface FoundZones {
  /** The zone, if the text can mean only one clock. */
  readonly exact: string | null;
  readonly zones: readonly string[];
}

/** What one name in the text may mean. */
interface Named extends PlaceZones {
  /** What it means by itself: Sydney is the one in Australia, unless the text adds Canada. */
  readonly usual: string | null;
}

function usualZone(name: string): string | null {
  const read = SHARED_NAME.test(name) ? null : readZone(name, null);
  return read && !read.doubt ? (read.all[0]?.zone ?? null) : null;
}

function named(name: string): Named | null {
  const place = placeNamed(name);
  const read = readZone(name, null)?.all.map(({ zone }) => zone) ?? [];
  const zones = [...read, ...(place?.zones ?? [])];
  return zones.length > 0 ? { zones, wellKnown: place?.wellKnown ?? false, usual: usualZone(name) } : null;
}

/** A flag is two letters of another alphabet, which spell its country's code. */
function withoutFlags(typed: string): string {
  return typed.replace(/\p{RI}{2}/gu, (flag) => {
    const code = String.fromCharCode(...[...flag].map((letter) => (letter.codePointAt(0) ?? 0) - 0x1f1a5));
    return ` ${new Intl.DisplayNames("en", { type: "region" }).of(code)} `;
  });
}

/** The longest names that the words form, from left to right. A word that is not understood is null. */
function namesIn(words: readonly string[]): (Named | null)[] {
  const [first, ...others] = words;
  if (first === undefined) return [];
  // A last word may be a code that is spelt like a filler, as in "Gary IN".
  const isFiller = FILLER.has(first) && (others.length > 0 || first.length > 2);
  for (let length = Math.min(words.length, LONGEST_NAME); length > Number(isFiller); length--) {
    const found = named(words.slice(0, length).join(" "));
    if (found) return [found, ...namesIn(words.slice(length))];
  }
  return isFiller ? namesIn(others) : [null, ...namesIn(others)];
}

/** The same text for zones whose clocks agree through the coming year. */
function clockOf(zone: string, now: number): string {
  const offsetIn = (months: number): number => DateTime.fromMillis(now + months * 30 * DAY, { zone }).offset;
  return Array.from({ length: 12 }, (_, months) => offsetIn(months)).join();
}

function zonesWithWord(key: string): string[] {
  const words = (name: string): string => ` ${name.replaceAll("/", " ")}`;
  const found = [...zonesByName()]
    .filter(([name]) => words(name).includes(words(key)))
    .map(([, zone]) => zone);
  return [...new Set([...COMMON_ZONES.filter((zone) => found.includes(zone)), ...found])];
}

/** Reads "Europe/Paris", "UTC+2", "Eastern Time" or "Paris, France", or else finds the zones with a like name. */
export function findZones(typed: string, now: number): FoundZones {
  const whole = usualZone(fold(typed));
  if (whole) return { exact: whole, zones: [whole] };
  const key = placeKey(withoutFlags(typed)).replace(UNSIGNED_OFFSET, "utc+$1 utc-$1");
  const all = key === "" ? [] : namesIn(key.split(" "));
  const names = all.filter((name) => name !== null).slice(0, MAX_NAMES);
  const [first] = names;
  if (!first) return { exact: null, zones: key === "" ? [] : zonesWithWord(key) };
  if (all.length === 1 && first.usual) return { exact: first.usual, zones: [first.usual] };

  const clocks = new Map(
    [...new Set(names.flatMap(({ zones }) => zones))].map((zone) => [zone, clockOf(zone, now)]),
  );
  const sameClockIn = (zones: readonly string[], zone: string): string | undefined =>
    zones.find((each) => clocks.get(each) === clocks.get(zone));
  const oneForEachClock = (zones: readonly string[]): string[] => [
    ...new Set(zones.flatMap((zone) => sameClockIn(zones, zone) ?? [])),
  ];
  const agreed = oneForEachClock(first.zones).filter((zone) =>
    names.every(({ zones }) => sameClockIn(zones, zone)),
  );
  if (agreed.length === 0)
    return {
      exact: null,
      zones: [...new Set(names.flatMap(({ usual, zones }) => usual ?? oneForEachClock(zones)))],
    };
  const isSure = agreed.length === 1 && names.length === all.length && (names.length > 1 || first.wellKnown);
  return {
    exact: isSure ? (agreed[0] ?? null) : null,
    zones: agreed,
  };
}
