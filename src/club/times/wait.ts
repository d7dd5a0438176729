import { formatDuration, readDuration } from "./duration.js";

const BEFORE = /^(?:(?:in|en|dentro de|dans|d'ici|em|daqui a|daqui|post) |\+ ?)/;
const AFTER = / (?:from now|later)$/;
const WORD_FOR_IN: Readonly<Record<string, string>> = { es: "en", fr: "dans", "pt-BR": "em", eo: "post" };

/** "1:30h" is an hour and a half, or a time of day. */
const WITH_COLON = /^(\d\d?)[:.]([0-5]\d) ?(?:h|hs|hrs?|horas?|heures?)$/;

/** Reads folded text such as "30m" or "dans 2 heures". */
export function readWait(text: string): number | null {
  return (
    readDuration(text.replace(BEFORE, "").replace(AFTER, "")) ??
    readDuration(text.replace(WITH_COLON, "$1h$2"))
  );
}

export function formatWait(ms: number, language: string): string {
  return `${WORD_FOR_IN[language] ?? "in"} ${formatDuration(ms)}`;
}

const LIKE_AN_HOUR =
  /^(\d\d?)(\.\d\d)? ?(h|hs|hrs|horas?|heures?)(?:,| e| et| y)? ?(\d\d|\d(?= ?m))?( ?(?:mn?|mins?|minut[eo]s?))?$/;
/** An event at an earlier hour is much rarer than a wait of that many hours. */
const MORNING = 7;

/** French and Portuguese write both a wait and a time of day as "20h", and German and Spanish sometimes do. */
export function waitOrHour(text: string, language: string, hasZone: boolean): "wait" | "hour" | "either" {
  if (/\d (jours?|dias?),? \d\d? ?h(\d\d)?$/.test(text)) return "either";
  if (readDuration(text) === null && WITH_COLON.test(text))
    return !hasZone && Number.parseInt(text, 10) < (language === "en" ? 13 : MORNING) ? "either" : "hour";
  const [, digits, decimals, unit = "", minutes, minuteUnit] = LIKE_AN_HOUR.exec(text) ?? [];
  const hour = Number(digits);
  if (digits === undefined || hour > 23) return "wait";
  const usual = language === "fr" || language === "pt-BR" || unit.startsWith("heure");
  if (hour < MORNING) return (usual && !decimals) || hasZone ? "either" : "wait";
  if (hasZone || (decimals && language !== "en")) return "hour";
  if (minutes && !minuteUnit) return usual || hour > 12 ? "hour" : "either";
  return usual || language === "de" || language === "es" || unit.startsWith("hora") ? "either" : "wait";
}
