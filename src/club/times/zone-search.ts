import { readZone } from "./typed-zone.js";
import { fold } from "./words.js";
import { zoneKey, zoneNamed, zonesByName } from "./zones.js";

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

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const COUNTRY_CODES = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));

/** The zones of a country that is named in one of the bot's languages. */
function zonesOfCountry(key: string): string[] {
  const languages = ["en", "de", "es", "fr", "pt", "eo"].map(
    (language) => new Intl.DisplayNames(language, { type: "region", fallback: "none" }),
  );
  const codes = /^(usa?|eua|ee ?uu)$/.test(key.replaceAll(".", ""))
    ? ["US"]
    : COUNTRY_CODES.filter((each) => languages.some((names) => zoneKey(names.of(each) ?? "") === key));
  return codes.flatMap((each) => {
    // A getter in Node 20, and a method later.
    const locale: { timeZones?: string[]; getTimeZones?(): string[] | undefined } = new Intl.Locale(
      `und-${each}`,
    ) as object;
    return (locale.getTimeZones?.() ?? locale.timeZones ?? []).flatMap((zone) => zoneNamed(zone) ?? []);
  });
}

function zonesWithWord(key: string): string[] {
  const words = (name: string): string => ` ${name.replaceAll("/", " ")}`;
  return [...zonesByName()].filter(([name]) => words(name).includes(words(key))).map(([, zone]) => zone);
}

/** The zone that a city, a name or an offset stands for, or else those of a country or with a like name. */
export function findZones(typed: string): { exact: string | null; zones: string[] } {
  const key = zoneKey(typed).trim();
  const read = readZone(fold(typed), null);
  const country = key === "" || (read && !read.doubt) ? [] : zonesOfCountry(key);
  if (country.length === 0 && (read || key === "")) {
    const zones = read?.all.map(({ zone }) => zone) ?? [];
    return { exact: read?.doubt ? null : (zones[0] ?? null), zones };
  }
  const found = new Set([...country, ...(key === "us" ? [] : zonesWithWord(key))]);
  const common = COMMON_ZONES.filter((zone) => found.has(zone));
  return { exact: null, zones: [...new Set([...common, ...found])] };
}
