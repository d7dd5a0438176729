import { DateTime, FixedOffsetZone } from "luxon";
import { DAY } from "../club.js";
import { fold } from "./words.js";

/** Node lists these zones under names that their cities have given up. */
const RENAMED: Readonly<Record<string, string>> = {
  "Africa/Asmera": "Africa/Asmara",
  "America/Godthab": "America/Nuuk",
  "Asia/Calcutta": "Asia/Kolkata",
  "Asia/Katmandu": "Asia/Kathmandu",
  "Asia/Rangoon": "Asia/Yangon",
  "Asia/Saigon": "Asia/Ho_Chi_Minh",
  "Atlantic/Faeroe": "Atlantic/Faroe",
  "Europe/Kiev": "Europe/Kyiv",
};

/** Large cities and regions that have no zone of their own, and other languages' names for those that do. */
const OTHER_NAMES: Readonly<Record<string, string>> = {
  "America/Chicago": "dallas,houston,austin,minneapolis",
  "America/Los_Angeles": "california,californie,kalifornien,san francisco,seattle,san diego,las vegas",
  "America/Mexico_City": "ciudad de mexico,cdmx,guadalajara",
  "America/New_York": "nyc,nueva york,nova york,nova iorque,novjorko,boston,miami,atlanta,philadelphia",
  "America/Sao_Paulo": "brasilia,rio de janeiro,belo horizonte,porto alegre,curitiba",
  "America/Toronto": "montreal,ottawa,quebec",
  "Asia/Kolkata": "india,delhi,new delhi,mumbai,bangalore,bengaluru,chennai",
  "Asia/Shanghai": "china,beijing,peking,pekin,pequim",
  "Asia/Tokyo": "japan,tokio,toquio,osaka",
  "Europe/Berlin": "germany,deutschland,berlino,hamburg,munich,munchen,cologne,koln,frankfurt",
  "Europe/Brussels": "bruxelles,brussel,bruselas",
  "Europe/Lisbon": "lisboa,lissabon,lisbonne,porto",
  "Europe/London": "uk,england,inglaterra,angleterre,scotland,wales,londres,londono,manchester,edinburgh",
  "Europe/Madrid": "barcelona,sevilla",
  "Europe/Moscow": "moskau,moscou,moscu,moskvo",
  "Europe/Paris": "france,parizo,lyon,marseille",
  "Europe/Rome": "rom,roma,milan,milano",
  "Europe/Vienna": "wien,viena,osterreich",
  "Europe/Warsaw": "warszawa,warschau,varsovie,varsovia",
  "Europe/Zurich": "schweiz,suisse,bern,geneva,geneve,genf",
};

/** These city names may as well mean a holiday or another city, so they count only within a zone's full name. */
const MISLEADING = /^(christmas|easter|center|cordoba|merida|san juan|san luis|la rioja|st johns|reunion)$/;

export function zoneKey(name: string): string {
  return fold(name).replace(/[_ -]+/g, " ");
}

export function cityOf(zone: string): string {
  return zone.slice(zone.lastIndexOf("/") + 1).replaceAll("_", " ");
}

let names: Map<string, string> | undefined;

/** Each zone under its full name, its city and its other names. */
export function zonesByName(): Map<string, string> {
  names ??= new Map([
    ...Intl.supportedValuesOf("timeZone").flatMap((listed) => {
      const zone = RENAMED[listed] ?? listed;
      const all = [listed, zone, cityOf(listed), cityOf(zone)].map(zoneKey);
      return all.filter((name) => !MISLEADING.test(name)).map((name) => [name, zone] as const);
    }),
    ...Object.entries(OTHER_NAMES).flatMap(([zone, all]) =>
      all.split(",").map((name) => [name, zone] as const),
    ),
  ]);
  return names;
}

/** The zone of "Europe/Berlin", "berlin" or "München". */
export function zoneNamed(typed: string): string | null {
  const known = zonesByName().get(zoneKey(typed));
  if (known || !/^[a-z]+\/[\w/+-]+$/i.test(typed)) return known ?? null;
  try {
    // A name that the list leaves out because it is another name for a listed zone, such as US/Eastern.
    const { timeZone } = new Intl.DateTimeFormat("en", { timeZone: typed }).resolvedOptions();
    return RENAMED[timeZone] ?? timeZone;
  } catch {
    return null;
  }
}

/** The zone of "+2", "-05:00" or "+0530". Null if no place on Earth has such an offset. */
export function zoneAtOffset(text: string): string | null {
  const [, sign, hours, minutes = "00"] = /^([+-]) ?(\d\d?)(?::?(00|30|45))?$/.exec(text) ?? [];
  const offset = (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
  return offset >= -12 * 60 && offset <= 14 * 60 ? FixedOffsetZone.instance(offset || 0).name : null;
}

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
