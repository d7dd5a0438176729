import { createRequire } from "node:module";
import { zoneKey, zoneNamed } from "./zones.js";

// The zones of countries, states and towns, by the names that people type.

export interface PlaceZones {
  /** The zones of the places that have the name, the more populous first. */
  readonly zones: readonly string[];
  /** False for a code or a small town, because many places that are not listed share those. */
  readonly wellKnown: boolean;
}

/** A row of city-timezones. Its own types omit that some rows lack a zone or a state. */
interface Town {
  readonly city: string;
  readonly pop: number;
  readonly province: string;
  readonly state_ansi?: string;
  readonly timezone: string | null;
}

const LARGE_TOWN = 500_000;
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const COUNTRY_CODES = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));

/** What people call a country or its time, besides its name. */
const COUNTRY_WORDS: Readonly<Record<string, string>> = {
  AU: "aus,australian",
  BR: "brasileiro,brazilian",
  CA: "canadian",
  DE: "deutsche,deutscher,german",
  ES: "espanola,spanish",
  FR: "francaise,french",
  GB: "british,britain,great britain,northern ireland",
  IN: "indian",
  MX: "mexicana,mexican",
  NL: "holland",
  US: "us,usa,eua,eeuu,ee uu,america,american,united states of america",
};

/** Names of a region's time. One with several zones means different clocks to different people. */
const REGION_WORDS: readonly (readonly [string, string])[] = [
  [
    "America/New_York",
    "east coast,este,costa este,oriental,leste,cote est,ostkuste,dc,washington,new england,new york city",
  ],
  ["America/Chicago America/Mexico_City", "central,hora central,hora estandar central,centro"],
  ["America/Chicago America/New_York", "midwest"],
  ["America/Denver America/Phoenix", "mountain,mt,mst,hora de la montana,rocheuses"],
  ["America/Los_Angeles", "west coast,costa oeste,cote ouest,westkuste,pacifique,la,socal,bay area"],
  ["America/Los_Angeles America/Mazatlan", "pacifico"],
  ["America/Guatemala America/Panama", "central america,america central,centroamerica"],
  [
    "America/Sao_Paulo America/Bogota America/Santiago America/Caracas",
    "south america,america do sul,america del sur",
  ],
  ["America/Mexico_City America/Sao_Paulo America/Bogota America/Santiago", "latin america,america latina"],
  ["America/Halifax America/Puerto_Rico", "atlantic,atlantico,atlantique"],
  ["America/Sao_Paulo", "rio,sp,rj"],
  ["Atlantic/Canary", "canarias,islas canarias,canary islands,tenerife"],
  ["Australia/Sydney Australia/Brisbane", "aest,australian eastern,eastern australia"],
  ["Europe/Athens", "eastern european,eastern europe,osteuropaische"],
  ["Europe/Berlin", "central european,central europe,mitteleuropa,mitteleuropaische,mezeuropa,nrw"],
  ["Europe/Lisbon", "western european,westeuropaische"],
  ["Europe/London UTC", "gmt,greenwich,greenwich mean"],
  ["Europe/Madrid", "peninsular,peninsula,europa central"],
  ["Europe/Paris", "europe centrale"],
];

/** As `zoneKey`, and with no punctuation either. The sign of an offset stays. */
export function placeKey(name: string): string {
  return zoneKey(name.replace(/[-−–](?= ?\d)/g, "~"))
    .replaceAll(".", "")
    .replace(/[^\p{L}\d+~:]+/gu, " ")
    .replaceAll("~", "-")
    .trim();
}

function zonesOfCountry(code: string): string[] {
  // A getter in Node 20, and a method later.
  const locale: { timeZones?: string[]; getTimeZones?(): string[] | undefined } = new Intl.Locale(
    `und-${code}`,
  ) as object;
  return (locale.getTimeZones?.() ?? locale.timeZones ?? []).flatMap((zone) => zoneNamed(zone) ?? []);
}

interface Entry {
  readonly zones: string[];
  /** The codes of countries. Their zones are looked up only when needed, because that is slow. */
  readonly countries: string[];
  wellKnown: boolean;
}

interface Atlas {
  readonly entries: ReadonlyMap<string, Entry>;
  /** The zones, in the order of their largest towns. */
  readonly ranked: readonly (string | null)[];
}

function makeAtlas(): Atlas {
  const entries = new Map<string, Entry>();
  const entryOf = (name: string, wellKnown: boolean): Entry => {
    const key = /^[a-z]+$/i.test(name) ? name.toLowerCase() : placeKey(name);
    const entry = entries.get(key) ?? { zones: [], countries: [], wellKnown };
    entry.wellKnown ||= wellKnown;
    entries.set(key, entry);
    return entry;
  };
  for (const [zones, names] of REGION_WORDS)
    for (const name of names.split(","))
      for (const zone of zones.split(" ")) entryOf(name, true).zones.push(zone);

  const { cityMapping }: { cityMapping: Town[] } = createRequire(import.meta.url)("city-timezones");
  const towns = cityMapping.toSorted((a, b) => b.pop - a.pop);
  const listed = [...new Set(towns.map(({ timezone }) => timezone))];
  const zoneOf = new Map(listed.map((zone) => [zone, zone ? zoneNamed(zone) : null]));
  for (const { city, pop, province, state_ansi: state, timezone } of towns) {
    const zone = zoneOf.get(timezone);
    if (!zone) continue;
    entryOf(city, pop >= LARGE_TOWN).zones.push(zone);
    if (province) entryOf(province, pop >= LARGE_TOWN || Boolean(state)).zones.push(zone);
    if (state) entryOf(state, false).zones.push(zone);
  }

  const languages = ["en", "de", "es", "fr", "pt", "eo"].map(
    (language) => new Intl.DisplayNames(language, { type: "region", fallback: "none" }),
  );
  for (const code of COUNTRY_CODES.filter((each) => languages[0]?.of(each))) {
    const names = languages.flatMap((each) => each.of(code) ?? []);
    // Esperanto has two endings for a country, as in Germanujo and Germanio.
    const others = [
      ...names.map((name) => name.replace(/ujo$/, "io")),
      ...(COUNTRY_WORDS[code]?.split(",") ?? []),
    ];
    for (const name of new Set([...names, ...others])) entryOf(name, true).countries.push(code);
    entryOf(code, false).countries.push(code);
  }
  return { entries, ranked: [...zoneOf.values()] };
}

let atlas: Atlas | undefined;

/** `key` is a `placeKey`. The atlas is made on first use, because most days nobody types a place. */
export function placeNamed(key: string): PlaceZones | null {
  atlas ??= makeAtlas();
  const { entries, ranked } = atlas;
  const entry = entries.get(key);
  if (!entry) return null;
  const rankOf = (zone: string): number => ranked.indexOf(zone) + 1 || ranked.length + 1;
  const ofCountries = [...entry.countries].flatMap(zonesOfCountry).sort((a, b) => rankOf(a) - rankOf(b));
  return { zones: [...new Set([...entry.zones, ...ofCountries])], wellKnown: entry.wellKnown };
}
