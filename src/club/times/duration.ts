import parse from "parse-duration";
import { DAY, HOUR, MINUTE, SECOND } from "../club.js";
import { fold, type Rewrites, rewrite } from "./words.js";

/** Largest first: the library gives the 30 of "1h30" the next unit down. Its own lists lack most plurals. */
const UNIT_NAMES: readonly (readonly [number, string])[] = [
  [30 * DAY, "mo month months monat monate monaten mes meses mois monato monaton monatoj monatojn"],
  [7 * DAY, "w wk wks week weeks woche wochen sem semana semanas semaine semaines"],
  [7 * DAY, "semajno semajnon semajnoj semajnojn"],
  [DAY, "d day days t tag tage tagen dia dias j jour jours tago tagon tagoj tagojn"],
  [HOUR, "h hs hr hrs hour hours std stunde stunden hora horas heure heures horo horon horoj horojn"],
  [MINUTE, "m mn min mins minute minutes minuten minuto minutos minuton minutoj minutojn"],
  [SECOND, "s sec secs second seconds sek sekunde sekunden seg segundo segundos seconde secondes"],
  [SECOND, "sekundo sekundon sekundoj sekundojn"],
];
const UNITS = new Map(
  UNIT_NAMES.flatMap(([ms, names]) => names.split(" ").map((name) => [name, ms] as const)),
);
parse.unit = { ...Object.fromEntries(UNITS), ms: 1, group: "_", decimal: ".", placeholder: "_" } as never;

const NUMBER_WORDS = [
  "a|an|one|eine?|eine[mnr]|un|una|une|um|uma|unu",
  "two|zwei|dos|deux|dois|duas|du",
  "three|drei|tres|trois|tri",
  "four|vier|cuatro|quatre|quatro|kvar",
  "five|funf|cinco|cinq|kvin",
  "six|sechs|seis|ses",
  "seven|sieben|siete|sept|sete|sep",
  "eight|acht|ocho|huit|oito|ok",
  "nine|neun|nueve|neuf|nove|naux?",
  "ten|zehn|diez|dix|dez|dek",
];

const SPELLINGS: Rewrites = [
  [/^(half an hour|(einer? )?halben? stunde|media hora|(une )?demi[- ]heure|meia hora|duonhoron?)$/, "30m"],
  ...NUMBER_WORDS.map(
    (words, index) => [new RegExp(`\\b(${words}) (?=[a-z]{3})`, "g"), `${index + 1} `] as const,
  ),
  [/^[.,](?=\d)/, "0."],
  // A comma is a decimal point between digits, and a separator anywhere else. "1,440" is neither.
  [/(?<=\d),(?=\d\d?(?!\d))/g, "."],
  [/(?<=[a-z])(\.?,|\.(?!\d))| (and|und|y|et|e|kaj)(?= )/g, " "],
];

const MAX_LENGTH = 100;
const SPAN = /(\d+(?:\.\d+)?) ?([a-z]+) ?/g;
/** "1.30h" may mean an hour and a half, and "1.440 Minuten" a day. */
const UNCERTAIN_DECIMAL = /\.(?!25|50|75|00)\d\d ?h|\.\d{3} ?[a-z]{2}/;

/** Reads "45m", "1h30", "2 Stunden" or "a month" (30 days), in any of the bot's languages. */
export function readDuration(typed: string): number | null {
  if (typed.length > MAX_LENGTH) return null;
  const text = rewrite(fold(typed), SPELLINGS);
  // The library skips whatever it does not know, so every character is accounted for first.
  const units = [...text.matchAll(SPAN)].map(([, , name = ""]) => UNITS.get(name));
  const rest = text.replace(SPAN, "");
  const last = units.at(-1);
  const endsInSixtieths =
    /^[0-5]?\d$/.test(rest) && /[a-z] ?\d+$/.test(text) && (last === HOUR || last === MINUTE);
  if (last === undefined || units.includes(undefined) || new Set(units).size < units.length) return null;
  if ((rest !== "" && !endsInSixtieths) || UNCERTAIN_DECIMAL.test(text)) return null;
  const ms = Math.round(parse(text) ?? Number.NaN);
  return Number.isSafeInteger(ms) ? ms : null;
}

/** As "1h 30m" or "28d", which `readDuration` reads back. */
export function formatDuration(ms: number): string {
  const counts = {
    d: Math.floor(ms / DAY),
    h: Math.floor((ms % DAY) / HOUR),
    m: Math.floor((ms % HOUR) / MINUTE),
    s: (ms % MINUTE) / SECOND,
  };
  const spans = Object.entries(counts).flatMap(([unit, count]) => (count > 0 ? `${count}${unit}` : []));
  return spans.join(" ") || "0m";
}
